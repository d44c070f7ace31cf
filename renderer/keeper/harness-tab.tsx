import { FileOutput, ListChecks } from 'lucide-react';
import { useState } from 'react';
import { EncodingField } from '../import/encoding-field.tsx';
import { ResultsView } from '../sets/results.tsx';
import { BarVerdict } from '../sets/scorecard.tsx';
import {
  Callout,
  Checkbox,
  Columns,
  chooseDestination,
  Details,
  Form,
  InView,
  PathField,
  plural,
  SavedFile,
  SaveFile,
  Section,
  slug,
  TextField,
  useAction,
  useDroppedFile,
} from '../ui/index.ts';
import type { SetTabProps } from './tabs.ts';

const ANSWER_FILES = ['csv', 'tsv', 'xlsx', 'jsonl', 'json', 'eval'];

function HandOut({ set }: SetTabProps) {
  const inputs = useAction('inputs');
  const [recipient, setRecipient] = useState('');
  async function save() {
    const destination = await chooseDestination('inputs.jsonl');
    if (destination) await inputs.run({ set, for: recipient, ...destination });
  }
  const saved = inputs.result;
  return (
    <Section
      title="1. Hand out the inputs"
      lead="For Inspect AI, promptfoo, lm-eval or a script of your own. The file has every input under a new id, and no target, family or pair."
    >
      <Form
        action={inputs}
        onSubmit={save}
        submit="Disclose and save…"
        icon={FileOutput}
        lacks={!recipient.trim() && 'First say who will see them.'}
      >
        <TextField
          label="Who will see them"
          name="for"
          hint="Include any model host that the harness calls. The ledger records this as a disclosure."
          value={recipient}
          onChange={setRecipient}
        />
      </Form>
      {saved && (
        <SavedFile path={saved.out}>
          It is plain text, and so are a harness's logs and caches. Delete them once you have scored.
        </SavedFile>
      )}
      {saved && saved.templated > 0 && (
        <Callout tone="warn">
          promptfoo would rewrite {plural(saved.templated, 'input')} with {'{{, {% or file://'} in them.
        </Callout>
      )}
    </Section>
  );
}

const NO_CHOICES = { id: '', answer: '', only: '', encoding: '', sheet: '' };
const CHOICES = [
  ['id', 'Id column', 'id'],
  ['answer', 'Answer column, or Inspect scorer', 'answer'],
  ['only', 'Only this provider, prompt or filter', ''],
  ['sheet', 'Sheet', ''],
] as const;

function Score({ set }: SetTabProps) {
  const score = useAction('score');
  const [file, setFile] = useState('');
  const [name, setName] = useState('');
  const [baseline, setBaseline] = useState(false);
  const [skipUnknown, setSkipUnknown] = useState(false);
  const [choices, setChoices] = useState(NO_CHOICES);
  const chosen = Object.fromEntries(Object.entries(choices).filter(([, value]) => value.trim()));
  useDroppedFile(ANSWER_FILES, setFile);
  const card = score.result;
  return (
    <>
      <Section
        title="2. Score the answers"
        lead="They are judged against the sealed targets, whatever the harness made of them. Its errors, and items with no row, are void."
      >
        <Form
          action={score}
          onSubmit={() => score.run({ set, file, name, baseline, skipUnknown, ...chosen })}
          submit="Score"
          icon={ListChecks}
          lacks={(!file && 'First choose the answers, or drop them here.') || (!name.trim() && 'First give it a name.')}
        >
          <PathField
            label="Answers"
            name="file"
            codes={['not-found']}
            hint="A harness's log, or rows of id and answer."
            extensions={ANSWER_FILES}
            value={file}
            onChange={setFile}
          />
          <TextField label="Name on the scorecard" name="name" value={name} onChange={setName} />
          <Checkbox label="Count it as a baseline" value={baseline} onChange={setBaseline} />
          <Details summary="How to read the file" open={score.failure?.code === 'bad-input' || undefined}>
            <Columns min={240}>
              {CHOICES.map(([key, label, placeholder]) => (
                <TextField
                  key={key}
                  {...{ label, placeholder }}
                  code
                  value={choices[key]}
                  onChange={(value) => setChoices({ ...choices, [key]: value })}
                />
              ))}
              <EncodingField value={choices.encoding} onChange={(encoding) => setChoices({ ...choices, encoding })} />
            </Columns>
            <Checkbox label="Skip unknown ids" value={skipUnknown} onChange={setSkipUnknown} />
          </Details>
        </Form>
      </Section>
      {card && (
        <InView>
          <Section title={`Scorecard of ${card.design}`} lead="It says that the run was external.">
            <Callout>
              {card.read.notes.map((note) => (
                <p key={note}>{note}</p>
              ))}
            </Callout>
            {card.bar && <BarVerdict bar={card.bar} />}
            <ResultsView results={card} />
            <SaveFile
              operation="scorecard"
              input={{ set, run: card.run }}
              name={`${slug(card.design)}.scorecard`}
              label="Save the scorecard…"
              primary
            />
          </Section>
        </InView>
      )}
    </>
  );
}

export default function Harness({ set }: SetTabProps) {
  return (
    <>
      <HandOut set={set} />
      <Score set={set} />
    </>
  );
}
