import { Inbox } from 'lucide-react';
import { useState } from 'react';
import type { Summary } from '../../main/audit/summary.ts';
import { ResultsView } from '../sets/results.tsx';
import { RunTable } from '../sets/runs.tsx';
import { BarVerdict } from '../sets/scorecard.tsx';
import { TaskLabels } from '../tasks/labels.tsx';
import { Button, Callout, count, EmptyState, InView, Section } from '../ui/index.ts';
import { RerunDialog } from './rerun-dialog.tsx';

type Run = Summary['runs'][number];

const RunResults = ({ run }: { run: Run }) => (
  <Section title={`Results of ${run.design}`} lead={run.cost > 0 && `It reported a cost of ${count(run.cost)}.`}>
    {!run.ended && (
      <Callout tone="warn" title="This run did not end">
        What it had not answered is counted as void.
      </Callout>
    )}
    {run.bar && <BarVerdict bar={run.bar} />}
    <ResultsView results={run.results} />
  </Section>
);

export function RunsOpened({ summary: { set, runs, tasks } }: { summary: Summary }) {
  const [chosen, setChosen] = useState<string>();
  const [again, setAgain] = useState<Run>();
  const shown = runs.find(({ run }) => run === chosen) ?? runs[0];
  if (!shown)
    return (
      <EmptyState icon={Inbox} title="There are no runs to show">
        They come with the keeper's record, once a design has been run.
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
      {chosen ? (
        <InView key={chosen}>
          <RunResults run={shown} />
        </InView>
      ) : (
        <RunResults run={shown} />
      )}
      {tasks.length > 0 && <TaskLabels tasks={tasks} />}
      {again && <RerunDialog set={set} run={again} onClose={() => setAgain(undefined)} />}
    </>
  );
}
