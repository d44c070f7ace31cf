import { z } from 'zod';

export const OPERATORS = ['atLeast', 'atMost', 'contains', 'matches', 'exactly', 'not', 'all'] as const;

const named = {
  name: z
    .string()
    .min(1)
    .max(100)
    .refine((name) => ![...OPERATORS, '__proto__'].includes(name), 'This name is reserved for targets.'),
  description: z.string().optional(),
};

export const fieldSchema = z.discriminatedUnion('type', [
  z.object({ ...named, type: z.literal('text') }),
  z.object({ ...named, type: z.literal('choice'), choices: z.array(z.string().min(1)).min(1) }),
  z.object({ ...named, type: z.literal('boolean') }),
  z
    .object({ ...named, type: z.literal('number'), min: z.number(), max: z.number() })
    .refine(({ min, max }) => min <= max, 'The range ends before it starts.'),
]);

export const formSchema = z
  .array(fieldSchema)
  .min(1)
  .refine((fields) => new Set(fields.map(({ name }) => name)).size === fields.length, 'Two fields have one name.');

export type Field = z.infer<typeof fieldSchema>;
export type Form = Field[];

export const TEXT_FORM: Form = [{ name: 'answer', type: 'text' }];

/** The public rules by which a set's answers are judged. */
export interface Rules {
  form: Form;
  /** A reply with less confidence than this counts as deferring. */
  threshold: number;
  /** A task that fails its oracle is tried once more, and the design is shown the failure. */
  secondAttempt?: boolean;
}
