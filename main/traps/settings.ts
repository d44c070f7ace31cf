import { z } from 'zod';
import { formSchema, TEXT_FORM } from './form.ts';
import { familySchema } from './item.ts';

export const GUIDE_WORDS = ['no', 'more', 'less', 'as well as', 'part of', 'reverse', 'other than'] as const;

export const cellSchema = z.object({
  part: z.string(),
  word: z.enum(GUIDE_WORDS),
  decision: z.enum(['kept', 'dropped']),
  reason: z.string().optional(),
});

/** Decisions as a sealer gives them, who may also take one back. */
export const decisionsSchema = z.array(
  cellSchema.extend({ decision: z.enum([...cellSchema.shape.decision.options, 'undecided']) }),
);

/** Everything about a set but its items. */
export const settingsSchema = z.object({
  // Public once sealed.
  title: z.string().default(''),
  brief: z.string().default(''),
  form: formSchema.default(TEXT_FORM),
  threshold: z.number().min(0).max(1).default(0.5),
  secondAttempt: z.boolean().default(false),
  families: z.array(familySchema).default([]),
  confounds: z.array(z.string()).default([]),
  // Sealed with the items.
  parts: z.array(z.string()).default([]),
  grid: z.array(cellSchema).default([]),
  forbiddenWords: z.array(z.string()).default([]),
});

export type Settings = z.infer<typeof settingsSchema>;
export type Cell = z.infer<typeof cellSchema>;
export type GuideWord = Cell['word'];
