import { useState } from 'react';
import {
  Badge,
  Checkbox,
  Form,
  PathList,
  Section,
  Table,
  useAction,
  useDroppedFiles,
  useOperation,
} from '../ui/index.ts';
import type { StatusProps } from './conditions.tsx';

/** For a study of methods: whose designs are in, and a way to enter more without spending their budget. */
export function Designers({ set, status }: StatusProps) {
  const enter = useAction('enterSubmissions');
  const [submissions, setSubmissions] = useState<string[]>([]);
  const known = useOperation('listPeople', {}).data?.people;
  const [admit, setAdmit] = useState(false);
  useDroppedFiles(['trapsub'], (files) => setSubmissions([...new Set([...submissions, ...files])]));
  async function submit() {
    if (!(await enter.run({ set, submissions, admit }))) return;
    setSubmissions([]);
    setAdmit(false);
  }
  return (
    <Section title="Designers" lead="Each one's last submission counts. The study starts once all have one.">
      <Table
        label="Designers"
        rows={status.designers}
        columns={[
          { header: 'Arm', cell: ({ arm }) => arm },
          {
            header: 'Designer',
            cell: ({ name, designer }) => (
              <>
                <div>{name ?? known?.find(({ fingerprint }) => fingerprint === designer)?.name}</div>
                <code className="muted tight">{designer}</code>
              </>
            ),
          },
          { header: 'Last submission', cell: ({ design }) => design ?? <Badge tone="warn">None yet</Badge> },
        ]}
      />
      <Form
        action={enter}
        submit="Enter them"
        secondary={submissions.length === 0}
        disabled={submissions.length === 0}
        onSubmit={submit}
      >
        <PathList
          label="Submissions to enter"
          add="Add submissions…"
          hint="Or drop them on the window."
          extensions={['trapsub']}
          value={submissions}
          onChange={setSubmissions}
        />
        <Checkbox
          label="Admit their signers"
          hint="First have each read you their fingerprint."
          codes={['not-admitted']}
          value={admit}
          onChange={setAdmit}
        />
      </Form>
    </Section>
  );
}
