import { z } from 'zod';
import { LIMITS } from '../base/limits.ts';
import { oracleTermsSchema } from '../traps/oracle-terms.ts';
import { format } from './envelope.ts';
import { amount, hashSchema, hex } from './fields.ts';
import { personSchema } from './person.ts';
import { barSchema, countsSchema, resultsSchema } from './results.ts';

const names = z.array(z.string());
const grantsSchema = z.object({ hosts: names, read: names, env: names, stream: z.boolean() });

/** How a run was made. Its scorecard repeats all of it. */
export const runTermsSchema = z.object({
  run: hex(16),
  design: z.string(),
  /** Only a designer's run spends budget. */
  purpose: z.enum(['designer', 'baseline']),
  /** The hash of the submission. An outside harness's run has none. */
  submission: hashSchema.optional(),
  isolation: z.enum(['sandbox', 'unsandboxed', 'external']),
  grants: grantsSchema,
  setupGrants: grantsSchema.optional(),
  /** The seconds that each item had, at least. An outside harness's run has none. */
  timeout: z.number().positive().max(86_400).optional(),
  /** How the oracles ran, where the set has tasks. */
  oracles: oracleTermsSchema.optional(),
});
export type RunTerms = z.infer<typeof runTermsSchema>;

const entry = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

/** Encrypted to the submission key. */
const sealedText = z.base64();

export const entrySchema = z.discriminatedUnion('type', [
  entry('sealed', {}),
  entry('admission', { designer: personSchema }),
  entry('submission', { submission: hashSchema, designer: personSchema, design: z.string(), folderHash: hashSchema }),
  entry('run-started', { ...runTermsSchema.shape, repeats: z.int().min(1).max(LIMITS.repeats) }),
  entry('run-ended', { run: hex(16), transcript: hashSchema, results: resultsSchema }),
  entry('disclosure', {
    to: z.string(),
    what: z.enum(['inputs', 'items', 'design output', 'family']),
    family: z.string().optional(),
    run: hex(16).optional(),
  }),
  entry('burn', { family: z.string(), cause: z.enum(['revealed', 'taught', 'leaked']) }),
  entry('erratum', { item: amount, reason: sealedText }),
  entry('bar', { bar: barSchema }),
  entry('plan', { plan: z.string(), version: hashSchema, text: sealedText }),
  entry('amendment', { plan: z.string(), version: hashSchema, text: sealedText, reason: sealedText }),
  entry('deviation', { plan: z.string(), reason: sealedText }),
  entry('batch-started', {
    plan: z.string(),
    version: hashSchema,
    ...runTermsSchema.omit({ design: true, purpose: true, submission: true }).shape,
    stage: z.enum(['practice', 'registered', 'later']),
    /** The hash of every arm's design, text and parameters, and of the variants that it meets. */
    layout: hashSchema,
    attempts: amount,
    /** A later batch may choose its own. */
    size: amount.optional(),
    seeds: z.string().optional(),
    modelVersion: z.string().optional(),
  }),
  entry('batch-ended', {
    plan: z.string(),
    run: hex(16),
    transcript: hashSchema,
    complete: z.boolean(),
    /** For each cell of the layout. */
    counts: z.array(countsSchema),
  }),
  entry('restored', { backupMade: z.iso.datetime() }),
  entry('unsealed', { early: z.string().optional() }),
]);

export type Entry = z.infer<typeof entrySchema>;
export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;

export const ENTRY_TYPES: string[] = entrySchema.options.map((option) => option.shape.type.value);

export const ledgerEntryFormat = format('ledger-entry', 0, {
  commit: hashSchema,
  seq: amount,
  /** The hash of the entry before; for the first, the commit hash. */
  previous: hashSchema,
  entry: entrySchema,
});
