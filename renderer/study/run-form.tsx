import { Play } from 'lucide-react';
import { useState } from 'react';
import { Button, Callout, count, Figures, Form, Section, TextField, useAction } from '../ui/index.ts';
import { type StatusProps, useStudyConditions } from './conditions.tsx';

export function RunForm({ set, plan, status, onAmend, onStop }: StatusProps & { onAmend(): void; onStop(): void }) {
  const run = useAction('runStudy');
  const { input, fields, lacks } = useStudyConditions(status);
  const [modelVersion, setModelVersion] = useState('');
  const { unfinished, cap, stage, needsPractice } = status;
  const start = (practiceOnly: boolean) =>
    run.run({ set, plan, ...input, practiceOnly, modelVersion: modelVersion.trim() || undefined });
  const paused = run.running ? undefined : unfinished;
  const isAtCap = paused !== undefined && (paused.cost >= cap || Boolean(run.result?.unfinished));
  const awaited = status.designers.some(({ design }) => design === undefined);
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
        disabled={(paused?.cost ?? 0) >= cap}
        lacks={awaited ? 'First enter a submission for each designer.' : lacks}
        onSubmit={() => start(false)}
        actions={
          paused ? (
            <Button onClick={onStop}>Stop it for good…</Button>
          ) : (
            needsPractice &&
            stage === 'signed' && (
              <Button disabled={Boolean(lacks) || run.running} onClick={() => start(true)}>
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
