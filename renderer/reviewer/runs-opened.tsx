import { Inbox, RotateCw } from 'lucide-react';
import { useState } from 'react';
import type { Summary } from '../../main/audit/summary.ts';
import { AskedGrants, type Pacing, PacingFields, UnsandboxedField } from '../sets/conditions.tsx';
import { NO_GRANTS } from '../sets/grants.tsx';
import { Answer } from '../sets/item-card.tsx';
import { outOf, ResultsView } from '../sets/results.tsx';
import { RunTable } from '../sets/runs.tsx';
import { BarVerdict } from '../sets/scorecard.tsx';
import { TaskLabels } from '../tasks/labels.tsx';
import { oracleNeeds, useOracleGrant } from '../tasks/oracle-terms.tsx';
import {
  Button,
  Callout,
  Columns,
  count,
  Details,
  Dialog,
  EmptyState,
  Form,
  type Output,
  Section,
  Stack,
  useAction,
} from '../ui/index.ts';

type Run = Summary['runs'][number];

function Differences({ found: { differing, differences, items } }: { found: Output<'rerun'> }) {
  if (differing === 0)
    return <Callout tone="good" title={`All ${count(items)} answers are the same as the keeper recorded`} />;
  return (
    <>
      <Callout tone="warn" title={`${outOf(differing, items)} answers differ`}>
        A design that samples or calls a service differs by itself. One that does neither should not.
        {differing > differences.length && ` The first ${differences.length} are below.`}
      </Callout>
      {differences.map(({ id, family, recorded, now }) => (
        <Stack key={id} gap="small">
          <p>
            <code>{id}</code> <span className="muted">{family}</span>
          </p>
          <Columns min={240}>
            {recorded[0] && <Answer by="As the keeper recorded" attempt={recorded[0]} />}
            <Answer by="Here, now" attempt={now} />
          </Columns>
        </Stack>
      ))}
    </>
  );
}

function Rerun({ set, run, onClose }: { set: Summary['set']; run: Run; onClose(): void }) {
  const rerun = useAction('rerun', { refetch: false });
  const [grants, setGrants] = useState({ ...NO_GRANTS, stream: run.grants.stream });
  const [setupGrants, setSetupGrants] = useState(NO_GRANTS);
  const [pacing, setPacing] = useState<Pacing>({});
  const [unsandboxed, setUnsandboxed] = useState(false);
  const {
    allowOracles,
    isWithheld,
    field: grant,
  } = useOracleGrant(oracleNeeds([set.oracles, set.practiceOracles], unsandboxed));
  return (
    <Dialog
      wide
      title={`Run “${run.design}” again`}
      lead="On this computer, from the submission in the record. It shows whether the keeper’s answers are really the design’s."
      onClose={onClose}
    >
      <Form
        action={rerun}
        submit="Run it again"
        disabled={isWithheld}
        icon={RotateCw}
        onSubmit={() =>
          rerun.run({
            set: set.commit,
            allowOracles,
            run: run.run,
            grants,
            setupGrants,
            withoutGrants: true,
            unsandboxed,
            ...pacing,
          })
        }
      >
        <AskedGrants label="The keeper let it" asks={run.grants} value={grants} onChange={setGrants} />
        <AskedGrants
          setup
          label="The keeper let its set-up"
          asks={run.setupGrants ?? NO_GRANTS}
          value={setupGrants}
          onChange={setSetupGrants}
        />
        {grant}
        <Details summary="Pace, time limit and sandbox">
          <PacingFields value={pacing} onChange={setPacing} />
          <UnsandboxedField value={unsandboxed} onChange={setUnsandboxed} />
        </Details>
      </Form>
      {rerun.result && <Differences found={rerun.result} />}
    </Dialog>
  );
}

export function RunsOpened({ summary: { set, runs, tasks } }: { summary: Summary }) {
  const [chosen, setChosen] = useState<string>();
  const [again, setAgain] = useState<Run>();
  const shown = runs.find(({ run }) => run === chosen) ?? runs[0];
  if (!shown)
    return (
      <EmptyState icon={Inbox} title="There are no runs to show">
        They come with the keeper’s record, once a design has been run.
      </EmptyState>
    );
  return (
    <>
      <Section title="Runs" lead="Counted afresh from the transcripts, not taken from the keeper.">
        <RunTable
          runs={runs}
          onOpen={({ run }) => setChosen(run)}
          action={(run) =>
            run.submission && (
              <Button small aria-label={`Run again: ${run.design}`} onClick={() => setAgain(run)}>
                Run again…
              </Button>
            )
          }
        />
      </Section>
      <Section title={shown.design} lead={shown.cost > 0 && `It reported a cost of ${count(shown.cost)}.`}>
        {!shown.ended && (
          <Callout tone="warn" title="This run did not end">
            What it had not answered is counted as void.
          </Callout>
        )}
        {shown.bar && <BarVerdict bar={shown.bar} />}
        <ResultsView key={shown.run} results={shown.results} />
      </Section>
      {tasks.length > 0 && <TaskLabels tasks={tasks} />}
      {again && <Rerun set={set} run={again} onClose={() => setAgain(undefined)} />}
    </>
  );
}
