import { type Draft, itemFromLine } from './draft.ts';
import { DEFAULT_FAMILY, type TaskItem } from './item.ts';

/** A draft may hold a great many decisions, so only the lines that could be tasks are parsed. */
export function* tasksIn(draft: Draft): Generator<[key: number, task: TaskItem]> {
  for (const [key, line] of draft.lines.entries()) {
    const item = line.includes('"kind":"task"') ? itemFromLine(line) : undefined;
    if (item?.kind === 'task') yield [key, item];
  }
}

/** A task with nothing written yet, under an id that no item has. */
export function blankTask(draft: Draft): TaskItem {
  const taken = new Set(draft.items().map(([, { id }]) => id));
  let number = 1;
  while (taken.has(`task-${number}`)) number++;
  const references = [{ role: 'correct' as const }, { role: 'naive' as const }];
  return { kind: 'task', id: `task-${number}`, family: DEFAULT_FAMILY, input: '', references };
}
