import { Play } from 'lucide-react';
import { useState } from 'react';
import {
  Button,
  Callout,
  Checkbox,
  Columns,
  count,
  Figures,
  Form,
  NumberField,
  PathList,
  Section,
  Table,
  TextField,
  useAction,
} from '../ui/index.ts';
import { type Status, useConditions } from './conditions.tsx';
import type { StudyProps } from './report.tsx';

type FormProps = StudyProps & { status: Status };

export function RunForm({ set, plan, status, onAmend, onStop }: FormProps & { onAmend(): void; onStop(): void }) {
  const run = useAction('runStudy');
  const { input, fields, decided } = useConditions(status);
  const [modelVersion, setModelVersion] = useState('');
  const { unfinished, cap, stage, needsPractice } = status;
  const start = (practiceOnly: boolean) =>
    run.run({ set, plan, ...input, practiceOnly, modelVersion: modelVersion.trim() || undefined });
  const paused = run.running ? undefined : unfinished;
  const isAtCap = paused !== undefined && (paused.cost >= cap || Boolean(run.result?.unfinished));
  const ready = decided && status.designers.every(({ design }) => design !== undefined);
  return (
    <Section
      title={paused ? `Resume its ${paused.stage} batch` : 'Run the study'}
      lead="Every arm meets the same variants, in one shuffled order. It can be cancelled and resumed, and shows no result before its planned size."
    >
      {paused && (
        <Figures
          figures={{
            attempts: `${count(paused.made)} of ${count(paused.attempts)}`,
            void: count(paused.voids),
            'reported cost': count(paused.cost),
            'spending cap': count(cap),
          }}
        />
      )}
      {isAtCap && (
        <Callout
          tone="warn"
          title="It paused at the spending cap"
          actions={
            <Button variant="primary" onClick={onAmend}>
              Raise the cap
            </Button>
          }
        >
          To go on, amend the plan with a higher cap.
        </Callout>
      )}
      <Form
        action={run}
        icon={Play}
        submit={paused ? 'Resume' : 'Run the study'}
        secondary={isAtCap}
        disabled={!ready || (paused?.cost ?? 0) >= cap}
        onSubmit={() => start(false)}
        actions={
          paused ? (
            <Button onClick={onStop}>Stop it for good…</Button>
          ) : (
            needsPractice &&
            stage === 'signed' && (
              <Button disabled={!decided || run.running} onClick={() => start(true)}>
                Only the practice runs
              </Button>
            )
          )
        }
      >
        {!run.running && fields}
        {!run.running && !unfinished && (
          <TextField
            label="Model version"
            name="modelVersion"
            placeholder="optional, for the report"
            value={modelVersion}
            onChange={setModelVersion}
          />
        )}
      </Form>
    </Section>
  );
}

export function LaterBatchForm({ set, plan, status, onDone }: FormProps & { onDone(): void }) {
  const run = useAction('runLaterBatch');
  const { input, fields, decided } = useConditions(status);
  const [modelVersion, setModelVersion] = useState('');
  const [seeds, setSeeds] = useState('');
  const [size, setSize] = useState<number>();
  async function submit() {
    if (await run.run({ set, plan, ...input, modelVersion, size, seeds: seeds.trim() || undefined })) onDone();
  }
  return (
    <Form action={run} icon={Play} submit="Run the batch" disabled={!decided || !modelVersion.trim()} onSubmit={submit}>
      <Columns min={150}>
        <TextField
          label="Model version"
          name="modelVersion"
          autoFocus
          value={modelVersion}
          onChange={setModelVersion}
        />
        <TextField label="Seeds" name="seeds" placeholder="the lowest unused" value={seeds} onChange={setSeeds} />
        <NumberField label="Size" name="size" placeholder="the plan’s" min={1} value={size} onChange={setSize} />
      </Columns>
      {fields}
    </Form>
  );
}

/** For a study of methods: whose designs are in, and a way to enter more without spending their budget. */
export function Designers({ set, status }: FormProps) {
  const enter = useAction('enterSubmissions');
  const [submissions, setSubmissions] = useState<string[]>([]);
  const [admit, setAdmit] = useState(false);
  async function submit() {
    if (!(await enter.run({ set, submissions, admit }))) return;
    setSubmissions([]);
    setAdmit(false);
  }
  return (
    <Section title="Designers" lead="Each one’s last submission counts. The study starts once all have one.">
      <Table
        label="Designers"
        rows={status.designers}
        columns={[
          { header: 'Arm', cell: ({ arm }) => arm },
          {
            header: 'Designer',
            cell: ({ name, designer }) => (
              <>
                {name && <div>{name}</div>}
                <code className="muted tight">{designer}</code>
              </>
            ),
          },
          { header: 'Last submission', cell: ({ design }) => design ?? <strong>None yet</strong> },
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
