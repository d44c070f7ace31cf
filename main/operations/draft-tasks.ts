// Writing tasks. All of these give sealed text, to the sealer's own window.
import { resolve } from 'node:path';
import { z } from 'zod';
import { TrapsealError } from '../base/errors.ts';
import { warningsOn } from '../traps/checks/tasks.ts';
import { Draft, noteSources } from '../traps/draft.ts';
import { itemGone } from '../traps/editing/edit.ts';
import { History } from '../traps/editing/history.ts';
import { PageCursor } from '../traps/editing/page-cursor.ts';
import { findHints } from '../traps/hints.ts';
import { oracleTermsOf } from '../traps/oracle-terms.ts';
import { probeState } from '../traps/probe-state.ts';
import { loadProbe } from '../traps/probe-store.ts';
import { readFiles } from '../traps/task-files.ts';
import { blankTask, tasksIn } from '../traps/task-list.ts';
import { name, operation, path } from './operation.ts';

export const listTasks = operation(z.object({ draft: name }), (input, { vault }) => {
  const draft = Draft.named(vault, input.draft);
  const { record } = draft;
  const tasks = [...tasksIn(draft)];
  return {
    oracles: oracleTermsOf(tasks.map(([, task]) => task)),
    tasks: tasks.map(([key, task]) => ({ key, id: task.id, family: task.family, state: probeState(record, task) })),
  };
});

/** A whole task, with what the no-hints check finds in its prompt and its last probe. */
export const readTask = operation(z.object({ draft: name, key: z.int().min(0) }), (input, { vault }) => {
  const draft = Draft.named(vault, input.draft);
  const { record } = draft;
  const task = new PageCursor(draft).get(input.key);
  if (!task) throw itemGone();
  if (task.kind !== 'task') throw new TrapsealError('usage', 'This item is a decision, not a task.');
  return {
    revision: record.revision ?? 0,
    task,
    hints: findHints(task.input, task.mechanisms),
    state: probeState(record, task),
    report: loadProbe(draft, record, task),
    warnings: warningsOn(record, task),
  };
});

export const addTask = operation(z.object({ draft: name }), (input, { vault }) => {
  const draft = Draft.named(vault, input.draft);
  return draft.edit(() => {
    const key = draft.add([blankTask(draft)]);
    new History(draft).record({ label: 'the new task' }, [{ key }]);
    return { key };
  });
});

/** Reads a file or a folder as a task holds them. The draft notes the path, which still lies in plain text. */
export const readTaskFiles = operation(z.object({ draft: name, path }), (input, { vault }) => {
  const files = readFiles(input.path);
  Draft.named(vault, input.draft).edit((record) => noteSources(record, [resolve(input.path)]));
  return { files };
});
