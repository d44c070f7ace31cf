import { z } from 'zod';
import { type TaskItem, taskItemSchema } from './item.ts';
import { contentHash } from './probe-state.ts';
import { filesSchema } from './task.ts';

/** What a generator prints for a seed. Its files are laid over the task's own. */
export const variationSchema = z.strictObject({
  input: taskItemSchema.shape.input,
  defer: taskItemSchema.shape.defer,
  files: filesSchema.optional(),
  oracleFiles: filesSchema.optional(),
  toolFiles: filesSchema.optional(),
});

export type Variation = z.infer<typeof variationSchema> & { seed: number; practice: boolean };

/** The same for two seeds that give one variant. */
export const contentOf = ({ seed, practice, ...content }: Variation): string => contentHash(content);

/** A task as it is sealed or published. */
export function withoutAuthoring({ references, generator, ...task }: TaskItem): TaskItem {
  // The mechanism of a practice task may be that of sealed ones.
  return task.practice ? { ...task, mechanisms: undefined, cohort: undefined } : task;
}

/** The sealer's notes describe the sealed variants too, so a practice variant goes without them. */
function asPractice({ why, source, cohort, mechanisms, metadata, cell, pair, ...task }: TaskItem): TaskItem {
  return { ...task, practice: true };
}

export function makeVariant(task: TaskItem, variation: Variation): TaskItem {
  const { seed, input = task.input, defer = task.defer } = variation;
  const { oracle, tools } = task;
  const variant: TaskItem = {
    ...withoutAuthoring(task),
    id: `${task.id}#${seed}`,
    variantOf: task.id,
    pair: task.pair === undefined ? undefined : `${task.pair}#${seed}`,
    seed,
    input,
    defer,
    files: { ...task.files, ...variation.files },
    oracle: oracle && { ...oracle, files: { ...oracle.files, ...variation.oracleFiles } },
    tools: typeof tools === 'object' ? { ...tools, files: { ...tools.files, ...variation.toolFiles } } : tools,
  };
  return variation.practice ? asPractice(variant) : variant;
}
