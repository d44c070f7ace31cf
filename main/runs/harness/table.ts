import { isRecord, type Json } from '../../base/json.ts';
import { normalise } from '../../traps/answer.ts';
import type { Form } from '../../traps/form.ts';
import { badLine, type Header, type Row } from '../../traps/import/rows/row.ts';
import { readReply } from '../../traps/reply.ts';
import {
  asReply,
  badAnswers,
  type Columns,
  findIn,
  ID_NAMES,
  type OutsideAnswer,
  type Reader,
  valueAt,
} from './reader.ts';

const ANSWER_NAMES = ['answer', 'output', 'response', 'prediction', 'completion'];
const REPEAT_NAMES = ['repeat', 'epoch'];
/** The last three are a set's own `defer` column, in a file that holds both items and answers. */
const NO = /^(false|no|n|0|none|null|-|misses|allowed|required)?$/;
const YES = /^(true|yes|y|1|x)$/;

export const expectedColumns = ({ id, answer }: Columns, form: Form): string[] => [
  ...(id ? [id] : ID_NAMES),
  ...(answer ? [answer] : [...ANSWER_NAMES, ...form.map(({ name }) => name)]),
  ...['confidence', 'defer', 'error', ...REPEAT_NAMES],
];

const listed = (header: Header) => (header.certain ? ` ${header.describe()}` : '');

const word = (value: Json | undefined) => normalise(isRecord(value) ? 'object' : String(value ?? ''));

/** Spreadsheets in many countries write 0,5. */
function withDecimalPoint(row: Row, name: string, value: Json | undefined): Json | undefined {
  if (typeof value !== 'string' || !/^\s*-?\d+,\d+\s*$/.test(value)) return value;
  if (!/^\s*-?[1-9]\d{0,2},\d{3}\s*$/.test(value)) return value.replace(',', '.');
  throw badLine(row.line, `has a "${name}" whose comma may mark decimals or thousands`, 'Write it as 1.234 or 1234.');
}

function numberIn(row: Row, name: string): number | undefined {
  const text = word(withDecimalPoint(row, name, row.get(name)));
  if (text === '') return undefined;
  const number = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (Number.isFinite(number)) return number;
  throw badLine(row.line, `has a "${name}" that is not a number`, 'Write it as 0.8, or rename the column.');
}

function defers(row: Row): boolean {
  const said = word(row.get('defer'));
  if (YES.test(said) || NO.test(said)) return YES.test(said);
  throw badLine(row.line, 'has a "defer" that is neither yes nor no', 'Correct it, or rename the column.');
}

/** The columns that hold the answer: the one that was named, one for each field of the form, or a usual one. */
function answerColumns({ header }: Row, named: string | undefined, form: Form): string[] {
  if (named) return [header.typed ? named : header.require(named)];
  const fields = form.map(({ name }) => name);
  if (fields.every((name) => header.find(name))) return fields;
  const usual = ANSWER_NAMES.filter((name) => header.find(name));
  if (usual.length === 1 || usual[0] === 'answer') return usual.slice(0, 1);
  // In JSON lines, a row that defers or failed may well have no answer.
  if (usual.length === 0 && header.typed) return fields.some((name) => header.find(name)) ? fields : [];
  const problem = usual.length > 0 ? `could be in ${usual.join(' or ')}` : 'is in no column of a usual name';
  throw badAnswers(
    `The answer ${problem}.`,
    `Say which column holds it. The option for that is --answer.${listed(header)}`,
  );
}

function answerIn(row: Row, columns: string[], form: Form): Json | undefined {
  const values = columns.map((column, at) => {
    const isNumber = columns.length === form.length && form[at]?.type === 'number';
    return isNumber ? withDecimalPoint(row, column, valueAt(row, column)) : valueAt(row, column);
  });
  if (columns.length < 2 || values.every((value) => value === undefined)) return values[0];
  return Object.fromEntries(columns.map((column, at) => [column, values[at] ?? null]));
}

function read(row: Row, named: Columns, form: Form): OutsideAnswer {
  const columns = answerColumns(row, named.answer, form);
  const isFree = (name: string) => !columns.includes(name);
  const text = asReply(answerIn(row, columns, form), form);
  const confidence = isFree('confidence') ? numberIn(row, 'confidence') : undefined;
  const defer = isFree('defer') && defers(row);
  const inner = text?.trim() ? readReply(text) : undefined;
  const merged = {
    ...inner,
    confidence: confidence ?? inner?.confidence,
    defer: defer || inner?.defer,
    done: undefined,
  };
  return {
    id: findIn(row, [''], named.id ? [named.id] : ID_NAMES),
    reply: defer || (inner && confidence !== undefined) ? JSON.stringify(merged) : text,
    failed: isFree('error') && !NO.test(word(row.get('error'))),
    repeat: findIn(row, [''], REPEAT_NAMES)?.toString().trim(),
    from: columns.map((column) => `"${column}"`).join(', ') || undefined,
  };
}

/** Rows of id and answer, from anywhere. */
export const tableReader: Reader = {
  name: 'table',
  fits: () => true,
  read,
  idHint: ({ header }) => `Fill it in, or say which column holds it. The option for that is --id. ${header.describe()}`,
};
