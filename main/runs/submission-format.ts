import { z } from 'zod';
import { LIMITS } from '../base/limits.ts';
import { format } from '../custody/envelope.ts';
import { amount, hashSchema } from '../custody/fields.ts';
import type { SignedFile } from '../custody/signed-file.ts';
import { grantsSchema, NO_GRANTS } from '../sandbox/grants.ts';

const argument = z.string().refine((text) => !text.includes('\0'));

/** How a design is started, and what it asks to be granted. */
export const launchShape = {
  command: z.array(argument).min(1, 'Give the command that starts the design.'),
  asks: grantsSchema.default(NO_GRANTS),
  /** A shell command that prepares the folder, once. */
  setup: argument.min(1).optional(),
  setupAsks: grantsSchema.default(NO_GRANTS),
};
export type Launch = z.infer<z.ZodObject<typeof launchShape>>;

export const submissionFormat = format('submission', 1, {
  commit: hashSchema,
  design: z.string().min(1).max(200),
  ...launchShape,
  folderHash: hashSchema,
  files: amount.max(LIMITS.submissionFiles),
  bytes: amount.max(LIMITS.submissionBytes),
  git: z.object({ commit: z.hex().max(64), dirty: z.boolean() }).optional(),
});

export type Submission = SignedFile<z.infer<typeof submissionFormat>>;
