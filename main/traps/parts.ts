import { isRecord, type Json } from '../base/json.ts';

/** The parts of an input by name. A list's parts are numbered from 1, and plain text is one part with no name. */
export function partsOf(input: Json | undefined): Map<string, Json> {
  if (isRecord(input)) return new Map(Object.entries(input));
  if (Array.isArray(input)) return new Map(input.map((part, at) => [String(at + 1), part]));
  return new Map([['', input ?? '']]);
}

export const partText = (part: Json | undefined): string =>
  typeof part === 'string' ? part : part === undefined ? '' : JSON.stringify(part, null, 2);

/** Every piece of text in a value, at any depth, without the blank ones. */
export function textsOf(value: Json | undefined, texts: string[] = []): string[] {
  if (value === undefined || value === null) return texts;
  if (typeof value === 'object') for (const child of Object.values(value)) textsOf(child, texts);
  else if (/\S/.test(String(value))) texts.push(String(value));
  return texts;
}

const isBlankPart = (part: Json | undefined): boolean => typeof part === 'string' && !/\S/.test(part);

/** Whether nothing has been written yet. An empty list, or a part that is null, is something. */
export const isUnwritten = (input: Json | undefined): boolean =>
  isRecord(input) ? Object.values(input).every(isBlankPart) : isBlankPart(input ?? '');

/** The names of the parts that differ. A part that is absent is the same as an empty one. */
export function changedParts(base: Json | undefined, copy: Json | undefined): string[] {
  const [before, after] = [partsOf(base), partsOf(copy)];
  return [...new Set([...before.keys(), ...after.keys()])].filter(
    (name) => partText(before.get(name)) !== partText(after.get(name)),
  );
}

/** A stretch of this many unchanged characters parts one change from the next. */
const GAP = 16;
/** Plain text has no parts to bound a change, so a longer one that also takes up most of the text is a rewrite. */
const REWRITE = 200;

/** Samples the text between the first difference and the last, since a full diff of every pair would slow sealing. */
function isOneEdit(before: string, after: string): boolean {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before.charCodeAt(head) === after.charCodeAt(head)) head++;
  let tail = 0;
  while (head + tail < shortest && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  const changed = shortest - head - tail;
  if (changed > REWRITE && changed > shortest / 2) return false;
  const [cut, put] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  for (let at = 0; at + GAP <= cut.length; at += Math.max(2, cut.length >> 4)) {
    if (put.includes(cut.slice(at, at + GAP))) return false;
  }
  return true;
}

/** One change is one part of an input that has parts, or one stretch of a plain text. */
export function countChanges(base: Json | undefined, copy: Json | undefined): 'none' | 'one' | 'several' {
  if (typeof base === 'string' && typeof copy === 'string') {
    return base === copy ? 'none' : isOneEdit(base, copy) ? 'one' : 'several';
  }
  const { length } = changedParts(base, copy);
  return length === 0 ? 'none' : length === 1 ? 'one' : 'several';
}
