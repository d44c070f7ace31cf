import { FlaskConical, Plus, SquareTerminal } from 'lucide-react';
import { useState } from 'react';
import type { DraftTabProps } from '../draft/tabs.ts';
import { amend } from '../shell/navigation.ts';
import {
  ActionStatus,
  Button,
  Callout,
  Checkbox,
  EmptyState,
  Loaded,
  NextStep,
  type Output,
  plural,
  Stack,
  useAction,
  useOperation,
} from '../ui/index.ts';
import { ProbeBadge } from './probe-report.tsx';
import { TaskEditor } from './task-editor.tsx';
import './tasks.css';

type Listing = Output<'listTasks'>;

function TaskList({ tasks, selected }: Pick<Listing, 'tasks'> & { selected: number }) {
  return (
    <ul className="task-list bare-list" aria-label="Tasks">
      {tasks.map(({ key, id, family, state }) => (
        <li key={key}>
          <button type="button" aria-current={key === selected} onClick={() => amend('draft', { item: key })}>
            <span>
              <strong>{id}</strong>
              <span className="muted small">{family}</span>
            </span>
            <ProbeBadge state={state} />
          </button>
        </li>
      ))}
    </ul>
  );
}

function NewTask({ draft, primary }: { draft: string; primary?: boolean }) {
  const add = useAction('addTask');
  async function start() {
    const added = await add.run({ draft });
    if (added) amend('draft', { item: added.key });
  }
  return (
    <>
      <Button variant={primary ? 'primary' : undefined} icon={Plus} busy={add.running} onClick={start}>
        New task
      </Button>
      {add.failure && <ActionStatus action={add} />}
    </>
  );
}

function Workbench({ draft, item, tasks, sealed, needs, secondAttempt }: DraftTabProps & Listing) {
  const probe = useAction('probeDraft');
  const settings = useAction('changeSettings');
  const [agreed, setAgreed] = useState<string>();
  const [unsandboxed, setUnsandboxed] = useState(false);
  const selected = tasks.find(({ key }) => key === item) ?? tasks[0];
  const pending = tasks.filter(({ state }) => state !== 'passed').length;
  const asked = needs.join('; ');
  const run = (ids?: string[]) =>
    probe.run({
      draft,
      tasks: ids,
      pending: !ids,
      allowOracles: agreed === asked,
      unsandboxed,
    });
  const nextStep =
    pending > 0 ? (
      <NextStep
        actions={
          <Button variant="primary" icon={FlaskConical} busy={probe.running} onClick={() => run()}>
            Probe {plural(pending, 'task')}
          </Button>
        }
      >
        Before a task is sealed, its oracle must pass a correct solution and fail a naive one.
      </NextStep>
    ) : (
      <NextStep
        actions={
          <Button variant="primary" onClick={() => amend('draft', { tab: 'checks' })}>
            Go to the checks
          </Button>
        }
      >
        Every task has passed its probe.
      </NextStep>
    );
  return (
    <>
      {!sealed && nextStep}
      {asked && !sealed && (
        <Callout tone="warn" title={`The oracles ask to ${asked}`}>
          <Checkbox
            label="Allow that when I probe"
            value={agreed === asked}
            onChange={(on) => setAgreed(on ? asked : undefined)}
          />
        </Callout>
      )}
      <ActionStatus action={probe} />
      {(unsandboxed || probe.failure?.code === 'no-sandbox') && (
        <Checkbox
          label="Probe with no sandbox"
          hint="Only for tasks whose code you trust."
          value={unsandboxed}
          onChange={setUnsandboxed}
        />
      )}
      {selected && (
        <div className="task-bench">
          <Stack>
            <TaskList tasks={tasks} selected={selected.key} />
            {!sealed && <NewTask draft={draft} />}
            <Checkbox
              label="Allow a second attempt"
              hint="Work that fails is tried once more, and shown the oracle's output."
              disabled={sealed}
              value={secondAttempt}
              onChange={(on) => settings.run({ draft, secondAttempt: on })}
            />
          </Stack>
          <TaskEditor
            key={selected.key}
            {...{ draft, sealed }}
            item={selected.key}
            opensOnProbe={selected.state === 'failed' || selected.state === 'inconclusive'}
            probing={probe.running}
            onProbe={(id) => run([id])}
          />
        </div>
      )}
    </>
  );
}

export default function TasksTab(props: DraftTabProps) {
  return (
    <Loaded query={useOperation('listTasks', { draft: props.draft })}>
      {(listing) =>
        listing.tasks.length > 0 ? (
          <Workbench {...props} {...listing} />
        ) : (
          <EmptyState
            icon={SquareTerminal}
            title="No tasks"
            actions={!listing.sealed && <NewTask draft={props.draft} primary />}
          >
            A task is a trap for an agent that acts: a prompt, starting files, and a sealed oracle that judges what was
            done. A set that only asks for answers needs none.
          </EmptyState>
        )
      }
    </Loaded>
  );
}
