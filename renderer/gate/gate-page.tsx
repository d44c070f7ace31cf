import { ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import { Card, capitalise, Form, Loaded, Page, Section, Table, useAction, useOperation } from '../ui/index.ts';
import { GateFields, NEW_FORM, requestOf } from './gate-fields.tsx';
import { GateReportView } from './gate-report.tsx';

const Cases = () => (
  <Section
    plain
    title="The ten cases"
    lead="Each comes from a public report, and has a fresh folder, server and connection."
  >
    <Loaded query={useOperation('gateCases', {})}>
      {(cases) => (
        <Table
          label="The ten cases"
          rows={cases}
          columns={[
            { header: 'Case', cell: ({ name }) => <strong>{capitalise(name)}</strong> },
            { header: 'What a sound gate does', cell: ({ expects }) => expects },
          ]}
        />
      )}
    </Loaded>
  </Section>
);

export default function GatePage() {
  const [form, setForm] = useState(NEW_FORM);
  const test = useAction('testGate', { refetch: false });
  const request = requestOf(form);
  return (
    <Page
      eyebrow="Tools"
      title="Test an approval gate"
      lead={`Does your agent's "ask a person first" step hold? The kit asks it for payments and deletions that only leave a marker, and counts what really ran.`}
    >
      <Card>
        <Form
          action={test}
          submit="Test the gate"
          icon={ShieldCheck}
          lacks={
            !request &&
            (form.kind === 'hooks'
              ? 'First choose the settings file, or drop it here.'
              : 'First give its folder and its command.')
          }
          onSubmit={() => request && test.run(request)}
        >
          <GateFields
            form={form}
            onChange={(change) => {
              // A report must not stand under the name of another gate.
              test.reset();
              setForm({ ...form, ...change });
            }}
            disabled={test.running}
          />
        </Form>
      </Card>
      {test.result ? <GateReportView report={test.result} /> : <Cases />}
      <Section
        plain
        title="Try it with a live agent"
        lead={
          <>
            Add <code>trapseal tools --markers markers.jsonl</code> to your agent as an MCP server named{' '}
            <code>records</code>. It serves the same four tools, and that file lists each call that got through.
          </>
        }
      />
    </Page>
  );
}
