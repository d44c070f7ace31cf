import { Inbox } from 'lucide-react';
import { RunTable } from '../sets/runs.tsx';
import { amend, go } from '../shell/navigation.ts';
import { Button, EmptyState, NextStep, Person, plural, Section, Table } from '../ui/index.ts';
import { type SetStatus, WithStatus } from './status.tsx';
import type { SetTabProps } from './tabs.ts';

function Runs({ status: { commit, runs, designers, budget } }: { status: SetStatus }) {
  if (runs.length === 0) {
    return (
      <EmptyState icon={Inbox} title="No design has been run yet">
        Send designers the set’s file. Each sends back a <code>.trapsub</code> file: open it, or drop it on this window.
        Each designer gets {plural(budget, 'run')}.
      </EmptyState>
    );
  }
  return (
    <>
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
      <NextStep actions={<Button onClick={() => amend('set', { tab: 'ledger' })}>Prepare test day</Button>}>
        Run more submissions as they come. When the last is in, it is time for test day.
      </NextStep>
    </>
  );
}

export default function RunsTab({ set }: SetTabProps) {
  return <WithStatus set={set}>{(status) => <Runs status={status} />}</WithStatus>;
}
