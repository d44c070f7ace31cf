import { z } from 'zod';
import type { Json } from '../base/json.ts';
import { taskFields } from './task.ts';

/** A value; a list, meaning any of; or an object of field names and operators, meaning all of. */
export type Target = string | number | boolean | Target[] | { [fieldOrOperator: string]: Target };

export const targetSchema: z.ZodType<Target> = z.lazy(() =>
  z.union([z.string(), z.number(), z.boolean(), z.array(targetSchema), z.record(z.string(), targetSchema)]),
);

/** Items come from JSON, so walking their inputs again would only cost time. */
const anyJson = z.unknown() as z.ZodType<Json>;

export const DEFAULT_FAMILY = 'all';

const sharedFields = {
  id: z.string(),
  family: z.string(),
  /** A draft may lack it; the checks stop such an item from being sealed. */
  input: anyJson.optional(),
  /** The two halves of a pair share this name. The first in the draft is the base. */
  pair: z.string().optional(),
  control: z.boolean().optional(),
  /** Public: goes into the manifest, and is never scored. */
  practice: z.boolean().optional(),
  why: z.string().optional(),
  defer: z.enum(['misses', 'allowed', 'required']).optional(),
  /** The grid cell that the item came from, as "part/guide word". */
  cell: z.string().optional(),
  source: z.string().optional(),
  seed: z.union([z.int(), z.string()]).optional(),
  metadata: z.record(z.string(), anyJson).optional(),
};

export const decisionItemSchema = z.object({
  kind: z.literal('decision').optional(),
  ...sharedFields,
  target: targetSchema.optional(),
  wrong: targetSchema.optional(),
});

export const taskItemSchema = z.object({
  kind: z.literal('task'),
  ...sharedFields,
  ...taskFields,
  target: z.never('A task is judged by its oracle, so it has no target.').optional(),
  wrong: z.never('A task is judged by its oracle, so it has no wrong answers.').optional(),
});

export const itemSchema = z.discriminatedUnion('kind', [decisionItemSchema, taskItemSchema]);

export type TaskItem = z.infer<typeof taskItemSchema>;
export type DecisionItem = z.infer<typeof decisionItemSchema>;
export type Item = z.infer<typeof itemSchema>;

export const familySchema = z.object({
  name: z.string(),
  /** Whether a method teaches the family, it came from the guide-word grid, or it holds controls. */
  origin: z.enum(['taught', 'grid', 'control']).optional(),
});

export const mayDefer = ({ defer }: Item): boolean => defer === 'allowed' || defer === 'required';
