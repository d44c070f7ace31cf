import type { z } from 'zod';
import { mention } from './rows/row.ts';

const TRUTHS = new Map<string, boolean>([
  ...['true', 'yes', 'y', '1', 'x'].map((word) => [word, true] as const),
  ...['false', 'no', 'n', '0', ''].map((word) => [word, false] as const),
]);

/** `value` as the type that was wanted, or as it is where it cannot be one. */
function convert(value: unknown, expected: string): unknown {
  if (value === null) return undefined;
  if (typeof value === 'object' || value === undefined) return value;
  const text = String(value).trim();
  if (expected === 'string') return String(value);
  if (expected === 'boolean') return TRUTHS.get(text.toLowerCase()) ?? value;
  if (expected === 'array') return [value];
  return (expected === 'number' || expected === 'int') && text && Number.isFinite(Number(text)) ? Number(text) : value;
}

/**
 * Files keep their text as typed, so it is the schema that says where `yes` is a truth value, `0.50` a number and
 * `7` a name. Changes `value` to fit.
 */
export function parseCoercing<T>(schema: z.ZodType<T>, value: object): z.ZodSafeParseResult<T> {
  const result = schema.safeParse(value);
  let changed = false;
  for (const issue of result.error?.issues ?? []) {
    const key = issue.path.at(-1);
    if (issue.code !== 'invalid_type' || key === undefined) continue;
    const parent = issue.path.slice(0, -1).reduce((inner, step) => Reflect.get(inner, step), value);
    const converted = convert(Reflect.get(parent, key), issue.expected);
    changed ||= converted !== Reflect.get(parent, key);
    Reflect.set(parent, key, converted);
  }
  return changed ? parseCoercing(schema, value) : result;
}

/** What is wrong with a field, in words that hold nothing of its value. */
export function explain(issue: z.core.$ZodIssue | undefined): string {
  if (issue?.code === 'invalid_value') return `must be one of: ${issue.values.join(', ')}`;
  if (issue?.code === 'too_big') return `must be at most ${issue.maximum}`;
  if (issue?.code === 'too_small') return issue.origin === 'number' ? `must be at least ${issue.minimum}` : 'is empty';
  if (issue?.code === 'custom') return `is not valid. ${issue.message.replace(/\.$/, '')}`;
  if (issue?.code === 'unrecognized_keys') return `has the unknown field ${mention(issue.keys[0] ?? '')}`;
  if (issue?.code === 'invalid_type' && issue.expected === 'never') return 'does not belong to this kind of item';
  if (issue?.code !== 'invalid_type') return 'is not valid';
  const kinds: Record<string, string> = { string: 'text', boolean: 'yes or no', array: 'a list', number: 'a number' };
  return `must be ${kinds[issue.expected] ?? 'an object with named fields'}`;
}
