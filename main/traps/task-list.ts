import { type Draft, itemFromLine } from './draft.ts';
import type { TaskItem } from './item.ts';

/** A draft may hold a great many decisions, so only the lines that could be tasks are parsed. */
export function* tasksIn(draft: Draft): Generator<[key: number, task: TaskItem]> {
  for (const [key, line] of draft.lines.entries()) {
    const item = line.includes('"kind":"task"') ? itemFromLine(line) : undefined;
    if (item?.kind === 'task') yield [key, item];
  }
}
