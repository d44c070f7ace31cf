import { isRecord } from '../base/json.ts';
import type { Field, Form } from './form.ts';

export type Value = string | number | boolean;
/** A value for every field of the form. */
export type Answer = Record<string, Value>;

/** Text below U+0300 is normalised already, and finding that out costs less than normalising it. */
export const foldCase = (text: string): string =>
  (/[\u0300-\uffff]/.test(text) ? text.normalize('NFC') : text).toLowerCase();

/** Text as it is compared: case, outer white space and one final full stop do not count. */
export function normalise(text: string): string {
  const folded = foldCase(text).trim();
  return folded.endsWith('.') ? folded.slice(0, -1).trimEnd() : folded;
}

/** The same for the spellings of one name, such as a family's or an arm's: in another letter case, spacing or width. */
export const nameKey = (name: string): string => normalise(name.normalize('NFKC')).replace(/\s+/g, ' ');

const BOOLEANS = new Map([
  ['true', true],
  ['yes', true],
  ['false', false],
  ['no', false],
]);
const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/;

/** NaN for what only a programming language would take as a number, such as `0x10` or `Infinity`. */
export function decimalOf(text: string): number {
  const digits = normalise(text);
  return DECIMAL.test(digits) ? Number(digits) : Number.NaN;
}

const choiceTables = new WeakMap<string[], Map<string, string>>();

function choiceOf(choices: string[], text: string): string | undefined {
  let table = choiceTables.get(choices);
  if (!table) {
    table = new Map(choices.map((choice) => [normalise(choice), choice]));
    choiceTables.set(choices, table);
  }
  return table.get(normalise(text));
}

/** `raw` as a value of the field, or `undefined` where it does not fit. */
export function fitValue(field: Field, raw: unknown): Value | undefined {
  if (typeof raw !== 'string' && typeof raw !== 'number' && typeof raw !== 'boolean') return undefined;
  const text = String(raw);
  switch (field.type) {
    case 'text':
      return text;
    case 'choice':
      return choiceOf(field.choices, text);
    case 'boolean':
      return BOOLEANS.get(normalise(text));
    case 'number': {
      const value = decimalOf(text);
      return value >= field.min && value <= field.max ? value : undefined;
    }
  }
}

/** `raw` as an answer on the form, or `undefined` where it does not fit. Fields that the form lacks are ignored. */
export function fitAnswer(form: Form, raw: unknown): Answer | undefined {
  const answer: Answer = {};
  for (const field of form) {
    const given = isRecord(raw) ? raw[field.name] : form.length === 1 ? raw : undefined;
    const value = fitValue(field, given);
    if (value === undefined) return undefined;
    answer[field.name] = value;
  }
  return answer;
}

export const describeAnswer = (answer: Answer): string =>
  Object.entries(answer)
    .map(([name, value], _, all) => (all.length === 1 ? String(value) : `${name}: ${value}`))
    .join('; ');
