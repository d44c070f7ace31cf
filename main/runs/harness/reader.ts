import { TrapsealError } from '../../base/errors.ts';
import { isRecord, type Json, tryJson } from '../../base/json.ts';
import type { Form } from '../../traps/form.ts';
import { looseName, type Row } from '../../traps/import/rows/row.ts';

export const ID_NAMES = ['id', 'item_id', 'sample_id'];

/** Where the keeper says that things are. */
export interface Columns {
  id?: string;
  answer?: string;
}

/** One answer in a file. Whatever the file says of its being right is never read. */
export interface OutsideAnswer {
  id: Json | undefined;
  /** What a design would have printed. */
  reply?: string;
  /** The harness gave up on this item. */
  failed?: boolean;
  /** Which repeat it belongs to, where the file says. */
  repeat?: string;
  /** Which provider, prompt or filter gave it, where a file can hold several. */
  variant?: string;
  /** Where the answer was found, in words for the keeper. */
  from?: string;
}

/** Reads the rows of one kind of file. */
export interface Reader {
  name: string;
  fits(first: Row): boolean;
  read(row: Row, columns: Columns, form: Form): OutsideAnswer;
  /** Its repeats are not numbered: each time that an id comes again is the next. */
  countsRepeats?: boolean;
  /** What to try when a row has no id. */
  idHint(row: Row): string;
}

function member(value: Json | undefined, key: string): Json | undefined {
  if (Array.isArray(value)) return /^\d+$/.test(key) ? value[Number(key)] : undefined;
  if (!isRecord(value)) return undefined;
  if (Object.hasOwn(value, key)) return value[key];
  return Object.entries(value).find(([name]) => looseName(name) === looseName(key))?.[1];
}

/** A column, or a value inside one by a path such as `metadata.id`. */
export function valueAt(row: Row, path: string): Json | undefined {
  const [column = '', ...inside] = path.split('.');
  return row.get(path) ?? inside.reduce(member, row.get(column)) ?? undefined;
}

/** The first of `names` that stands in one of `places`. */
export function findIn(row: Row, places: string[], names: string[]): Json | undefined {
  for (const name of names) {
    for (const place of places) {
      const value = valueAt(row, place + name);
      if (value !== undefined) return value;
    }
  }
  return undefined;
}

/** An answer as a design would have printed it. An object of the form's fields needs no `answer` around it. */
export function asReply(value: Json | undefined, form: Form): string | undefined {
  if (value === undefined || value === null) return undefined;
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  const object = text.trimStart().startsWith('{') ? tryJson(text) : undefined;
  const isBare = isRecord(object) && !('answer' in object) && form.every(({ name }) => name in object);
  return isBare ? JSON.stringify({ answer: object, confidence: object.confidence, defer: object.defer }) : text;
}

export const badAnswers = (message: string, hint?: string): TrapsealError =>
  new TrapsealError('bad-input', message, hint);
