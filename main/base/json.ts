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

/** An item's own levels, and those of a statement or an attempt around it. */
const MOST_LEVELS = LIMITS.depth + 4;
const tooDeep = (what: string) => tooLarge(`The nesting of ${what}`, LIMITS.depth, 'levels');

export function checkDepth(value: unknown, what: string): void {
  if (isTooDeep(value, MOST_LEVELS)) throw tooDeep(what);
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = Buffer.from('"\\,[]{}');
/** Shorter text is cheap to parse, whatever it holds. */
const HARMLESS_BYTES = 100_000;

/** Goes by the text, because parsing a few megabytes of brackets takes gigabytes. */
export function checkJsonSize(text: string | Buffer, what: string, mostValues = Number.POSITIVE_INFINITY): void {
  if (text.length < HARMLESS_BYTES) return;
  const bytes = typeof text === 'string' ? Buffer.from(text) : text;
  let [depth, values, inString] = [0, 0, false];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) inString = !inString;
    else if (inString) at += byte === BACKSLASH ? 1 : 0;
    else if (byte === CLOSE_LIST || byte === CLOSE_MAP) depth--;
    else if (byte === COMMA || byte === OPEN_LIST || byte === OPEN_MAP) {
      if (byte !== COMMA && ++depth > MOST_LEVELS) throw tooDeep(what);
      if (++values > mostValues) throw tooLarge(`The content of ${what}`, mostValues, 'values');
    }
  }
}

/** Without this, a long list of faults is described in full, at kilobytes each. */
const TO_FIRST_FAULT: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

/** Checks a value that may be sealed: the error names `what` and the top field at fault, never the content. */
export function conform<T>(schema: z.ZodType<T>, value: unknown, what: string, code: ErrorCode = 'damaged'): T {
  checkDepth(value, what);
  const result = schema.safeParse(value, TO_FIRST_FAULT);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = issue?.path[0];
  if (issue?.code === 'too_big' && (Object.values(LIMITS) as unknown[]).includes(issue.maximum)) {
    const limit = issue.maximum.toLocaleString('en');
    throw new TrapsealError('too-large', `In ${what}, "${String(field)}" is over the limit of ${limit}.`);
  }
  throw new TrapsealError(
    code,
    `Cannot read ${what}${field === undefined ? '' : `: "${String(field)}" is not valid`}.`,
  );
}

export function parseJson<T>(schema: z.ZodType<T>, text: string | Buffer, what: string, code?: ErrorCode): T {
  checkJsonSize(text, what);
  return conform(schema, tryJson(text), what, code);
}

export const jsonLine = (value: unknown): Buffer => Buffer.from(`${JSON.stringify(value)}\n`);
