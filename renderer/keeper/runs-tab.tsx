import { Inbox } from 'lucide-react';
import { RunTable } from '../sets/runs.tsx';
import { amend, go } from '../shell/navigation.ts';
import { Button, EmptyState, NextStep, Person, plural, Section, Table } from '../ui/index.ts';
import { type SetStatus, WithStatus } from './status.tsx';
import type { SetTabProps } from './tabs.ts';
import { UnendedRuns } from './unended.tsx';

function Runs({ status }: { status: SetStatus }) {
  const { commit, runs, designers, budget, unsealed } = status;
  if (runs.length === 0) {
    return (
      <EmptyState icon={Inbox} title="No design has been run yet">
        Send designers the set's file. Each sends back a <code>.trapsub</code> file: open it, or drop it on this window.
        Each designer gets {plural(budget, 'run')}.
      </EmptyState>
    );
  }
  return (
    <>
      {!runs.some(({ going }) => going) && <UnendedRuns status={status} />}
      <Section title="Runs">
        <RunTable runs={runs.toReversed()} onOpen={({ run }) => go('run', { set: commit, run })} />
      </Section>
      {designers.length > 0 && (
        <Section title="Admitted designers">
          <Table
            label="Admitted designers"
            rows={designers}
            columns={[
              { header: 'Designer', cell: (person) => <Person person={person} /> },
              { header: 'Runs left', numeric: true, cell: ({ runsLeft }) => `${runsLeft} of ${budget}` },
            ]}
          />
        </Section>
      )}
      {unsealed ? (
        <NextStep actions={<Button onClick={() => go('opening', { set: commit })}>Go to test day</Button>}>
          The set is unsealed, so no later run is a blind test. Read what was found.
        </NextStep>
      ) : (
        <NextStep actions={<Button onClick={() => amend('set', { tab: 'ledger' })}>Prepare test day</Button>}>
          Run more submissions as they come. When the last is in, it is time for test day.
        </NextStep>
      )}
    </>
  );
}

export default function RunsTab({ set }: SetTabProps) {
  return <WithStatus set={set}>{(status) => <Runs status={status} />}</WithStatus>;
}
