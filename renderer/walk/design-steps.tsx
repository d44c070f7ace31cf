import { Play } from 'lucide-react';
import { useState } from 'react';
import { Tried } from '../designer/tried.tsx';
import { ResultsView } from '../sets/results.tsx';
import { RunTable } from '../sets/runs.tsx';
import { capitalise, Form, type Input, RadioGroup, Section, useAction } from '../ui/index.ts';
import { Onward } from './onward.tsx';
import { advance, type Walked, walked } from './walk-state.ts';

export function TryStep({ written, tried }: Walked) {
  const trial = useAction('exampleTry', { refetch: false });
  const [design, setDesign] = useState<Input<'exampleTry'>['design']>('keywords');
  async function tryIt() {
    const result = await trial.run({ design });
    if (result) advance({ tried: { ...result, design } });
  }
  return (
    <>
      <Onward label="Submit all four" onClick={() => advance({ step: 3 })}>
        Try one or two below. To meet the traps, a design is then signed, encrypted and sent to the keeper.
      </Onward>
      <Section title="Four small programs" lead="Each reads a bug report and prints its triage.">
        <Form secondary action={trial} submit="Try it on the practice items" icon={Play} onSubmit={tryIt}>
          <RadioGroup
            label="Design"
            hideLabel
            inline
            options={
              written?.designs.map(({ name, about }) => ({ value: name, label: name, hint: capitalise(about) })) ?? []
            }
            value={design}
            onChange={setDesign}
          />
        </Form>
      </Section>
      {tried && <Tried tried={tried} design={tried.design} />}
    </>
  );
}

export function RunStep({ written, scorecards, opened }: Walked) {
  const run = useAction('exampleRun', { refetch: false });
  const unseal = useAction('exampleUnseal', { refetch: false });
  const [chosen, setChosen] = useState(0);
  const waiting = written?.designs.slice(scorecards.length) ?? [];
  const shown = scorecards[chosen];
  async function runAll() {
    for (const { name } of waiting) {
      const scorecard = await run.run({ design: name });
      if (!scorecard) return;
      advance({ scorecards: [...walked.get().scorecards, scorecard] });
    }
  }
  async function open() {
    const summary = opened ?? (await unseal.run({}));
    if (summary) advance({ opened: summary, step: 4 });
  }
  return (
    <>
      {waiting.length > 0 ? (
        <Onward label="Admit and run" action={run} onClick={runAll}>
          The Triage team has sent you four submissions. Admit their key, and run each on the sealed items.
        </Onward>
      ) : (
        <Onward label="Unseal as a reviewer" action={unseal} onClick={open}>
          On test day you hand over your record, and the two reviewers put their shares together.
        </Onward>
      )}
      {shown && (
        <>
          <Section title="Runs" lead="Counted just now. Choose one to see its scorecard.">
            <RunTable
              runs={scorecards.map(({ design, purpose, isolation, ...results }) => ({
                design,
                purpose,
                isolation,
                results,
                designer: undefined,
              }))}
              onOpen={({ design }) => setChosen(scorecards.findIndex((card) => card.design === design))}
            />
          </Section>
          <Section
            title={`The scorecard of "${shown.design}"`}
            lead="All that its designer gets back: family names and counts."
          >
            <ResultsView results={shown} />
          </Section>
        </>
      )}
    </>
  );
}
