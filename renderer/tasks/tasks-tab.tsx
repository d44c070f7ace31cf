import { FlaskConical, Plus, SquareTerminal } from 'lucide-react';
import { useState } from 'react';
import { useDesk, useTyping } from '../draft/desk.ts';
import { StepOn } from '../draft/step-on.tsx';
import type { DraftTabProps } from '../draft/tabs.ts';
import { amend } from '../shell/navigation.ts';
import {
  ActionStatus,
  Button,
  Checkbox,
  EmptyState,
  List,
  Loaded,
  NextStep,
  type Output,
  plural,
  RowText,
  Stack,
  useAction,
  useOperation,
} from '../ui/index.ts';
import { oracleNeeds, useOracleGrant } from './oracle-terms.tsx';
import { ProbeBadge } from './probe-report.tsx';
import { TaskEditor } from './task-editor.tsx';
import './tasks.css';

type Listing = Output<'listTasks'>;

const TaskList = ({ tasks, selected }: Pick<Listing, 'tasks'> & { selected: number }) => (
  <List
    label="Tasks"
    rows={tasks}
    rowHeight={52}
    height="calc(var(--list-height) - 130px)"
    selected={tasks.findIndex(({ key }) => key === selected)}
    onSelect={({ key }) => amend('draft', { item: key })}
  >
    {({ id, family, state }) => (
      <>
        <RowText note={family}>{id}</RowText>
        <ProbeBadge state={state} />
      </>
    )}
  </List>
);

function NewTask({ primary }: { primary?: boolean }) {
  const { act, readOnly } = useDesk();
  async function start() {
    const added = await act('addTask', {});
    if (added) amend('draft', { item: added.key });
  }
  return (
    !readOnly && (
      <Button variant={primary ? 'primary' : undefined} icon={Plus} onClick={start}>
        New task
      </Button>
    )
  );
}

function Workbench({ tasks, oracles, selected }: Listing & { selected: number }) {
  const { draft, view, readOnly } = useDesk();
  const { bind } = useTyping(view.revision);
  const read = useOperation('readTask', { draft, key: selected });
  const probe = useAction('probeDraft');
  const [unsandboxed, setUnsandboxed] = useState(false);
  const pending = tasks.filter(({ state }) => state !== 'passed').length;
  const { allowOracles, isWithheld, field: grant } = useOracleGrant(oracleNeeds([oracles]));
  const run = (ids?: string[]) => probe.run({ draft, tasks: ids, pending: !ids, allowOracles, unsandboxed });
  const probeAll = (
    <Button variant="primary" icon={FlaskConical} busy={probe.running} disabled={isWithheld} onClick={() => run()}>
      Probe {plural(pending, 'task')}
    </Button>
  );
  return (
    <>
      {pending > 0 ? (
        <NextStep actions={probeAll}>
          Before a task is sealed, its oracle must pass a correct solution and fail a naive one.
        </NextStep>
      ) : (
        <StepOn tab="checks" label="Go to the checks">
          Every task has passed its probe.
        </StepOn>
      )}
      {!readOnly && grant}
      <ActionStatus action={probe} />
      {(unsandboxed || probe.failure?.code === 'no-sandbox') && (
        <Checkbox
          label="Probe with no sandbox"
          hint="Only for tasks whose code you trust."
          value={unsandboxed}
          onChange={setUnsandboxed}
        />
      )}
      <div className="bench">
        <Stack>
          <TaskList tasks={tasks} selected={selected} />
          <NewTask />
          <Checkbox
            label="Allow a second attempt"
            hint="Work that fails is tried once more, and shown the oracle's output."
            disabled={readOnly}
            {...bind({ setting: 'secondAttempt' }, view.settings.secondAttempt)}
          />
        </Stack>
        <Loaded query={read}>
          {(task) => (
            <TaskEditor
              key={selected}
              item={selected}
              read={task}
              probing={probe.running}
              onProbe={(id) => run([id])}
            />
          )}
        </Loaded>
      </div>
    </>
  );
}

export default function TasksTab({ item }: DraftTabProps) {
  return (
    <Loaded query={useOperation('listTasks', { draft: useDesk().draft })}>
      {(listing) => {
        const selected = listing.tasks.find(({ key }) => key === item) ?? listing.tasks[0];
        return selected ? (
          <Workbench {...listing} selected={selected.key} />
        ) : (
          <EmptyState icon={SquareTerminal} title="No tasks" actions={<NewTask primary />}>
            A task is a trap for an agent that acts: a prompt, starting files, and a sealed oracle that judges what was
            done. A set that only asks for answers needs none.
          </EmptyState>
        );
      }}
    </Loaded>
  );
}
