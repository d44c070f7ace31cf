import { Play } from 'lucide-react';
import { useState } from 'react';
import { asBegun, useConditions } from '../sets/conditions.tsx';
import { type Pacing, PacingFields } from '../sets/pacing.tsx';
import { type Action, Callout, Checkbox, Details, Form, NumberField, type Output, Section } from '../ui/index.ts';
import { EndRun } from './end-run.tsx';

export type Inspected = Output<'inspectSubmission'>;

interface RunFormProps {
  /** The submission's file or hash. */
  reference: string;
  submission: Inspected;
  run: Action<'run'>;
}

/** What the keeper decides before a new run: whether its designer may run, with what, and how often. */
function useDecisions({ designer, roles, admitted, runsLeft, asks, setup, setupAsks, set }: Inspected) {
  const [admit, setAdmit] = useState(false);
  const [baseline, setBaseline] = useState(roles.length > 0);
  const [repeats, setRepeats] = useState<number | undefined>(1);
  const conditions = useConditions({
    asks,
    setupAsks: setup === undefined ? undefined : setupAsks,
    oracles: [set.oracles, set.practiceOracles],
    labels: ['It asks to', 'Its set-up asks to'],
  });
  const stranger = roles.length === 0 && !admitted;
  const spent = runsLeft <= 0 && !baseline;
  return {
    input: { ...conditions.input, admit, baseline, repeats },
    lacks: (spent && 'No run is left.') || (stranger && !admit && 'First admit its designer.') || conditions.lacks,
    fields: (
      <>
        {spent && (
          <Callout tone="warn" title="This designer has no runs left">
            Each scorecard tells something of the set, so more runs need a new set.
          </Callout>
        )}
        {stranger && (
          <Checkbox
            label={`Admit ${designer.name} as a designer`}
            hint={
              <>
                First have them read you their fingerprint: <code className="tight">{designer.fingerprint}</code>
              </>
            }
            value={admit}
            onChange={setAdmit}
          />
        )}
        {conditions.fields}
        <NumberField
          label="Repeats"
          name="repeats"
          min={1}
          hint="They count as one run, and show how many outcomes flip."
          value={repeats}
          onChange={setRepeats}
        />
        {roles.length === 0 && (
          <Checkbox
            label="Run it as a baseline"
            hint="It spends no budget, and is marked as no blind test."
            value={baseline}
            onChange={setBaseline}
          />
        )}
      </>
    ),
  };
}

function resumption(unfinished: NonNullable<Inspected['unfinished']>, set: Inspected['set']) {
  const begun = asBegun(unfinished, [set.oracles, set.practiceOracles]);
  const { purpose, repeats } = unfinished;
  return { ...begun, input: { ...begun.input, baseline: purpose === 'baseline', repeats } };
}

export function RunForm({ reference, submission, run }: RunFormProps) {
  const { unfinished, set } = submission;
  const decisions = useDecisions(submission);
  const [pacing, setPacing] = useState<Pacing>({});
  const [maxCost, setMaxCost] = useState<number>();
  const { input, lacks, fields } = unfinished ? resumption(unfinished, set) : decisions;
  const resuming = unfinished && !run.running;
  const trial =
    set.practice.length > 0 ? 'A practice item is tried first, so a design that cannot start costs nothing. ' : '';
  return (
    <Section
      title={resuming ? 'Resume its run' : 'Run it'}
      lead={
        resuming
          ? 'Its answers so far are kept, and resuming costs no more budget.'
          : `${trial}Once a sealed input is sent, the run is in the ledger, however it ends.`
      }
    >
      <Form
        action={run}
        icon={Play}
        submit={resuming ? 'Resume' : input.baseline ? 'Run as a baseline' : 'Run on the sealed items'}
        lacks={lacks}
        onSubmit={() =>
          run.run({ submission: reference, inspected: submission.submission, ...input, ...pacing, maxCost })
        }
        actions={resuming && <EndRun set={set.commit} run={unfinished.run} />}
      >
        {!run.running && (
          <>
            {fields}
            <Details summary="Pace, time limit and cost cap">
              <PacingFields value={pacing} before={unfinished?.timeout} onChange={setPacing} />
              <NumberField
                label="Pause at a reported cost of"
                name="maxCost"
                placeholder="no cap"
                value={maxCost}
                onChange={setMaxCost}
              />
            </Details>
          </>
        )}
      </Form>
    </Section>
  );
}
