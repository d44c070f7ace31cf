import { FlaskConical, Scale } from 'lucide-react';
import { useState } from 'react';
import { EncodingField } from '../import/encoding-field.tsx';
import { go } from '../shell/navigation.ts';
import {
  BlockList,
  Button,
  Columns,
  Details,
  Form,
  InView,
  NextStep,
  Page,
  PathField,
  Section,
  Tabs,
  TextField,
  useAction,
  useDroppedFile,
} from '../ui/index.ts';
import { PowerCalculator } from './power.tsx';

const TABLES = ['csv', 'tsv', 'xlsx', 'jsonl', 'json'];
const EMPTY = { file: '', measure: '', armColumn: 'arm', by: '', first: '', second: '', sheet: '', encoding: '' };

function Compare() {
  const compare = useAction('compareArms', { refetch: false });
  const [fields, setFields] = useState(EMPTY);
  const bind = (name: keyof typeof EMPTY) => ({
    name,
    value: fields[name],
    onChange: (value: string) => setFields({ ...fields, [name]: value }),
  });
  useDroppedFile(TABLES, bind('file').onChange);
  const { first, second, by, sheet, encoding, ...columns } = fields;
  const submit = () =>
    compare.run({
      ...columns,
      arms: [first, second],
      by: by.split(',').filter((column) => column.trim()),
      sheet: sheet || undefined,
      encoding: encoding || undefined,
    });
  return (
    <>
      <Section
        title="Compare two arms"
        lead="From any table with a row for each attempt, and a column that holds 0 or 1."
      >
        <Form
          action={compare}
          icon={Scale}
          submit="Compare"
          disabled={[first, second, ...Object.values(columns)].some((value) => !value.trim())}
          onSubmit={submit}
        >
          <PathField label="Table" extensions={TABLES} {...bind('file')} />
          <Columns min={150}>
            <TextField label="Measure column" placeholder="trapped" {...bind('measure')} />
            <TextField label="Arm column" {...bind('armColumn')} />
            <TextField label="This arm" placeholder="treatment" {...bind('first')} />
            <TextField label="Against" placeholder="placebo" {...bind('second')} name="arms" />
            <TextField label="Stratum columns" placeholder="optional" {...bind('by')} />
          </Columns>
          <Details
            summary="Sheet and encoding"
            open={/--(sheet|encoding)/.test(compare.failure?.hint ?? '') || undefined}
          >
            <Columns min={130}>
              <TextField label="Sheet" placeholder="the first" {...bind('sheet')} />
              <EncodingField {...bind('encoding')} />
            </Columns>
          </Details>
        </Form>
      </Section>
      {compare.result && (
        <InView>
          <Section title="Result">
            <BlockList blocks={compare.result.blocks} />
          </Section>
        </InView>
      )}
    </>
  );
}

export default function StatisticsPage() {
  const calculator = (
    <Section
      title="How large must a study be?"
      lead="The usual approximation falls short of its promise, so the exact power stands beside it."
    >
      <PowerCalculator test="fisher" />
    </Section>
  );
  return (
    <Page
      eyebrow="Tools"
      title="Statistics"
      lead="Size a study, or compare results that you already have. Neither needs a vault."
    >
      <Tabs
        label="Statistics"
        tabs={[
          { id: 'power', label: 'Size and power', content: calculator },
          { id: 'compare', label: 'Compare a table', content: <Compare /> },
        ]}
      />
      <NextStep
        actions={
          <Button icon={FlaskConical} onClick={() => go('example-study')}>
            Try the example study
          </Button>
        }
      >
        To settle a question on a sealed set, sign a plan first: open a kept set, and then its Studies tab.
      </NextStep>
    </Page>
  );
}
