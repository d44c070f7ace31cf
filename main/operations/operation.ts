import { z } from 'zod';
import type { Vault } from '../../store/vault.ts';
import { TrapsealError } from '../base/errors.ts';
import { isTooDeep } from '../base/json.ts';
import { LIMITS, tooLarge } from '../base/limits.ts';
import type { Work } from '../base/work.ts';
import type { Session } from './session.ts';

export interface Context extends Work {
  session: Session;
}

export interface VaultContext extends Context {
  vault: Vault;
}

/** Something that a user can do. It takes and returns JSON, never prompts, and throws `TrapsealError`. */
export interface Operation<Input = never, Output = unknown> {
  needsVault: boolean;
  /** Throws if the input is not valid, without doing anything. */
  validate(input: Input): void;
  call(input: Input, context: Context): Promise<Output>;
}

export type InputOf<O> = O extends Operation<infer Input> ? Input : never;
export type OutputOf<O> = O extends Operation<never, infer Output> ? Output : never;

/** For the slips that people make in an option. The rest come from programs, and keep the library's words. */
const inPlainWords: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'invalid_value') return `It must be one of: ${issue.values.join(', ')}.`;
  if (issue.code === 'invalid_type' && issue.expected === 'int') return 'It must be a whole number.';
  if (issue.code === 'too_small' && issue.origin === 'string') return 'It cannot be empty.';
  if (issue.code === 'too_small' && issue.origin === 'number') {
    return `It must be ${issue.inclusive ? 'at least' : 'over'} ${issue.minimum}.`;
  }
  if (issue.code !== 'too_big') return undefined;
  return `It is over the limit of ${issue.maximum.toLocaleString('en')}${issue.origin === 'string' ? ' characters' : ''}.`;
};

function parseInput<S extends z.ZodType>(schema: S, input: unknown): z.output<S> {
  if (isTooDeep(input, LIMITS.depth + 8)) throw tooLarge("The input's nesting", LIMITS.depth, 'levels');
  const result = schema.safeParse(input, { error: inPlainWords });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  // Deeper path segments and unknown keys can be a user's text.
  const reason = issue?.code === 'unrecognized_keys' ? 'It has an unknown field.' : issue?.message;
  throw new TrapsealError('usage', `${String(issue?.path[0] ?? 'input')}: ${reason}`);
}

/** An operation that works without an unlocked vault. */
export function publicOperation<S extends z.ZodType, Output>(
  schema: S,
  handler: (input: z.output<S>, context: Context) => Output | Promise<Output>,
): Operation<z.input<S>, Output> {
  return {
    needsVault: false,
    validate: (input) => void parseInput(schema, input),
    call: async (input, context) => handler(parseInput(schema, input), context),
  };
}

export function operation<S extends z.ZodType, Output>(
  schema: S,
  handler: (input: z.output<S>, context: VaultContext) => Output | Promise<Output>,
): Operation<z.input<S>, Output> {
  const withVault = publicOperation(schema, (input, context) =>
    handler(input, { ...context, vault: context.session.vault }),
  );
  return { ...withVault, needsVault: true };
}

export const path = z.string().min(1);
export const name = z.string().trim().min(1).max(200);
/** A `.trapset` file, or the commit hash or draft name of a set in the vault. */
export const setReference = z.string().min(1);
/** An identity file, or the name or fingerprint of a known person. */
export const personReference = z.string().min(1);
export const destination = { out: path, force: z.boolean().optional() };
export const optionalDestination = { ...destination, out: path.optional() };
/** The start of a run's id or, for its latest run, a design's name. */
export const runReference = z.string().min(1);
export const page = { offset: z.int().min(0).default(0), limit: z.int().min(1).max(1000).default(100) };
/** A commit hash that someone had from elsewhere. A shorter start than 128 bits could be forged. */
export const pinnedCommit = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[0-9a-f]{32,64}$/, 'Give the commit hash, or at least its first 32 characters.');
