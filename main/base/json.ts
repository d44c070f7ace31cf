import type { z } from 'zod';
import { type ErrorCode, TrapsealError } from './errors.ts';
import { LIMITS, tooLarge } from './limits.ts';

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export const isRecord = (value: unknown): value is Record<string, Json> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Gives `undefined` for text that is not JSON: the parser's own error would quote the text. */
export function tryJson(text: string | Buffer): Json | undefined {
  try {
    return JSON.parse(text.toString());
  } catch {
    return undefined;
  }
}

export function isTooDeep(value: unknown, levels: number = LIMITS.depth): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isTooDeep(child, levels - 1));
}

/** Checks a value that may be sealed: the error names `what` and the top field at fault, never the content. */
export function conform<T>(schema: z.ZodType<T>, value: unknown, what: string, code: ErrorCode = 'damaged'): T {
  if (isTooDeep(value, LIMITS.depth + 4)) throw tooLarge(`The nesting of ${what}`, LIMITS.depth, 'levels');
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path[0];
  throw new TrapsealError(
    code,
    `Cannot read ${what}${field === undefined ? '' : `: "${String(field)}" is not valid`}.`,
  );
}

export const parseJson = <T>(schema: z.ZodType<T>, text: string | Buffer, what: string, code?: ErrorCode): T =>
  conform(schema, tryJson(text), what, code);

export const jsonLine = (value: unknown): Buffer => Buffer.from(`${JSON.stringify(value)}\n`);
