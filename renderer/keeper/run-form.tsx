import { Play } from 'lucide-react';
import { useEffect, useState } from 'react';
import { AskedGrants, grantsAll, type Pacing, PacingFields, UnsandboxedField } from '../sets/conditions.tsx';
import { describeGrants, GrantFields, NO_GRANTS } from '../sets/grants.tsx';
import { go, redirect } from '../shell/navigation.ts';
import { OracleGrant, oracleNeeds } from '../tasks/oracle-terms.tsx';
import {
  Button,
  Callout,
  Checkbox,
  Details,
  Form,
  NumberField,
  type Output,
  plural,
  Section,
  useAction,
} from '../ui/index.ts';

export type Inspected = Output<'inspectSubmission'>;

const UNDECIDED = {
  admit: false,
  baseline: false,
  grants: NO_GRANTS,
  setupGrants: NO_GRANTS,
  withoutGrants: false,
  unsandboxed: false,
  allowOracles: false,
  repeats: 1 as number | undefined,
};
type Decisions = typeof UNDECIDED;

/** A run resumes only on the terms that the ledger has for it. */
const asStarted = ({
  purpose,
  grants,
  setupGrants,
  isolation,
  repeats,
}: NonNullable<Inspected['unfinished']>): Decisions => ({
  admit: false,
  baseline: purpose === 'baseline',
  grants,
  setupGrants: setupGrants ?? NO_GRANTS,
  withoutGrants: true,
  allowOracles: true,
  unsandboxed: isolation === 'unsandboxed',
  repeats,
});

interface RunFormProps {
  reference: string;
  submission: Inspected;
  /** A run of it that is under way. */
  going?: string;
}

export function RunForm({ reference, submission, going }: RunFormProps) {
  const { designer, roles, admitted, runsLeft, asks, setup, setupAsks, set } = submission;
  const run = useAction('run');
  // What was agreed to for one submission does not pass to another that takes its file's place.
  const [decided, decide] = useState<Record<string, Decisions>>({});
  const chosen = decided[submission.submission] ?? { ...UNDECIDED, baseline: roles.length > 0 };
  const [pacing, setPacing] = useState<Pacing>({});
  const [maxCost, setMaxCost] = useState<number>();
  const bind = <Key extends keyof Decisions>(key: Key) => ({
    value: chosen[key],
    onChange: (value: Decisions[Key]) => decide({ [submission.submission]: { ...chosen, [key]: value } }),
  });
  useEffect(() => {
    if (run.result) redirect('run', { set: run.result.commit, run: run.result.run });
  }, [run.result]);

  const { unfinished } = submission;
  const stranger = roles.length === 0 && !admitted;
  const withheld =
    !grantsAll(asks, chosen.grants) || (setup !== undefined && !grantsAll(setupAsks, chosen.setupGrants));
  const spent = runsLeft <= 0 && !chosen.baseline;
  const needs = oracleNeeds([set.oracles, set.practiceOracles], chosen.unsandboxed);
  const undecided =
    (needs.length > 0 && !chosen.allowOracles) ||
    (stranger && !chosen.admit) ||
    (withheld && !chosen.withoutGrants) ||
    spent;
  const start = () =>
    run.run({
      submission: reference,
      inspected: submission.submission,
      ...(unfinished ? asStarted(unfinished) : chosen),
      ...pacing,
      maxCost,
    });

  const decisions = (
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
          {...bind('admit')}
        />
      )}
      <AskedGrants label="It asks to" asks={asks} {...bind('grants')} />
      {setup && <AskedGrants setup label="Its set-up asks to" asks={setupAsks} {...bind('setupGrants')} />}
      <OracleGrant needs={needs} {...bind('allowOracles')} />
      {withheld && (
        <Checkbox
          label="Run it without what I have not granted"
          hint="It may then fail, and still spend a run."
          {...bind('withoutGrants')}
        />
      )}
      <NumberField
        label="Repeats"
        name="repeats"
        min={1}
        hint="They count as one run, and show how many outcomes flip."
        {...bind('repeats')}
      />
      <Details summary="More grants, baseline and sandbox">
        <GrantFields {...bind('grants')} />
        {setup && <GrantFields setup {...bind('setupGrants')} />}
        <Checkbox
          label="Run it as a baseline"
          disabled={roles.length > 0}
          hint="It spends no budget, and is marked as no blind test."
          {...bind('baseline')}
        />
        <UnsandboxedField {...bind('unsandboxed')} />
      </Details>
      {chosen.unsandboxed && (
        <Callout tone="warn" title="It will run with no sandbox">
          The scorecard and the ledger will say so.
        </Callout>
      )}
    </>
  );

  if (going && !run.running) {
    return (
      <Section title="It is running now">
        <Button variant="primary" onClick={() => go('run', { set: set.commit, run: going })}>
          Follow the run
        </Button>
      </Section>
    );
  }
  const resuming = unfinished && !run.running;
  return (
    <Section
      title={resuming ? 'Resume its run' : 'Run it'}
      lead={
        resuming
          ? `Its answers so far are kept, and resuming costs no more budget. It goes on as it began: ${plural(unfinished.repeats, 'repeat')}, ${unfinished.isolation === 'sandbox' ? 'in the sandbox' : 'with no sandbox'}. Granted: ${describeGrants(unfinished.grants)}.`
          : `${set.practice.length > 0 ? 'A practice item is tried first, so a design that cannot start costs nothing. ' : ''}Once a sealed input is sent, the run is in the ledger, however it ends.`
      }
    >
      <Form
        action={run}
        icon={Play}
        submit={resuming ? 'Resume' : chosen.baseline ? 'Run as a baseline' : 'Run on the sealed items'}
        disabled={!unfinished && undecided}
        onSubmit={start}
        actions={
          resuming && (
            <Button onClick={() => go('run', { set: set.commit, run: unfinished.run })}>End it instead…</Button>
          )
        }
      >
        {!run.running && !unfinished && decisions}
        {!run.running && (
          <Details summary="Pace, time limit and cost cap">
            <PacingFields value={pacing} onChange={setPacing} />
            <NumberField
              label="Stop at a reported cost of"
              name="maxCost"
              placeholder="no cap"
              value={maxCost}
              onChange={setMaxCost}
            />
          </Details>
        )}
      </Form>
    </Section>
  );
}
