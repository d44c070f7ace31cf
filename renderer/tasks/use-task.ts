import type { TaskItem } from '../../main/traps/item.ts';
import { useDesk, useTyping } from '../draft/desk.ts';
import type { Output } from '../ui/index.ts';

const FIELDS = [
  ...(['id', 'family', 'input', 'defer', 'why', 'source', 'cohort', 'control', 'practice', 'mechanisms'] as const),
  ...(['files', 'oracle', 'references', 'tools', 'generator'] as const),
];

export interface TaskProps {
  draft: string;
  task: TaskItem;
  set<Field extends (typeof FIELDS)[number]>(field: Field, value: TaskItem[Field]): void;
}

/** A task that was read, with what has been typed since. Each change is saved at once. */
export function useTask(key: number, { task: stored, revision }: Output<'readTask'>): TaskProps {
  const { draft, save } = useDesk();
  const { current } = useTyping(revision);
  const typed = Object.fromEntries(FIELDS.map((field) => [field, current({ key, field }, stored[field])]));
  return { draft, task: { ...stored, ...typed }, set: (field, value) => void save({ key, field, value }) };
}
