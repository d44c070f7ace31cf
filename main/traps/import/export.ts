import { inChunks } from '../../base/bytes.ts';
import { type CsvCell, csvChunks, looksLikeFormula } from '../../base/csv.ts';
import { nameKey } from '../answer.ts';
import type { Item } from '../item.ts';
import type { Settings } from '../settings.ts';
import { JSON_SUFFIX } from './mapping.ts';

export const EXPORT_FORMATS = ['csv', 'jsonl', 'json'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** Gives the same items each time that it is called, so that none has to be held. */
type Items = () => Iterable<Item>;

const FIRST_COLUMNS = ['id', 'family', 'pair', 'control', 'practice', 'input', 'target', 'wrong', 'defer', 'why'];

/** Whether a cell can hold a value as it is, and give it back on import. Any other goes into a column of JSON. */
function isPlain(field: string, value: unknown): value is CsvCell {
  if (typeof value === 'boolean') return field === 'control' || field === 'practice';
  if (typeof value !== 'string' || looksLikeFormula(value) || !value.isWellFormed()) return false;
  return ['id', 'family', 'pair'].includes(field) ? value !== '' && value === value.trim() : /\S/.test(value);
}

function csv(items: Items): Generator<Buffer> {
  const used = new Set<string>();
  const families = new Set<string>();
  const columnOf = (field: string, value: unknown) => (isPlain(field, value) ? field : field + JSON_SUFFIX);
  for (const item of items()) {
    families.add(item.family);
    for (const [field, value] of Object.entries(item)) used.add(columnOf(field, value));
  }
  // A table's families are told apart loosely, unless they come with a column of JSON.
  if (new Set([...families].map(nameKey)).size < families.size) {
    used.add(`family${JSON_SUFFIX}`);
  }
  const first = FIRST_COLUMNS.flatMap((field) => [field, field + JSON_SUFFIX]).filter((name) => used.has(name));
  const header = [...new Set([...first, ...used])];
  function* rows() {
    for (const item of items()) {
      const cells: Record<string, CsvCell> = {};
      for (const [field, value] of Object.entries(item)) {
        if (isPlain(field, value)) cells[field] = value;
        else cells[field + JSON_SUFFIX] = JSON.stringify(value);
      }
      yield header.map((name) => cells[name]);
    }
  }
  return csvChunks(header, rows());
}

function* jsonLines(items: Items): Generator<string> {
  for (const item of items()) yield `${JSON.stringify(item)}\n`;
}

function* setFile(items: Items, settings: Settings): Generator<string> {
  yield `${JSON.stringify(settings, null, 2).slice(0, -2)},\n  "items": [`;
  let separator = '';
  for (const item of items()) {
    yield `${separator}\n    ${JSON.stringify(item)}`;
    separator = ',';
  }
  yield '\n  ]\n}\n';
}

/** A file that imports as the same items. Only `json`, which is a set file, carries the settings too. */
export const exportChunks = (format: ExportFormat, items: Items, settings: Settings): Generator<Buffer> =>
  format === 'csv' ? csv(items) : inChunks(format === 'jsonl' ? jsonLines(items) : setFile(items, settings));
