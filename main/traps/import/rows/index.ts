import { extname } from 'node:path';
import { TrapsealError } from '../../../base/errors.ts';
import { isRecord, tryJson } from '../../../base/json.ts';
import type { Work } from '../../../base/work.ts';
import { gridRows } from './grid.ts';
import { jsonLinesRows, jsonRows } from './json.ts';
import { type About, type Format, LIST_KEYS, type ReadOptions, type Row, refuseSecondList } from './row.ts';
import { decode, newlineOf, peek, readChunks, wrongEncoding } from './source.ts';

const ZIP_MARK = 'PK\x03\x04';

/** Files that people may well try, by how they start. */
const OTHER_KINDS = [
  ['\xd0\xcf\x11\xe0', 'an old .xls workbook, or one with a password', 'Save it as .xlsx or CSV, with no password.'],
  ['\x1f\x8b', 'compressed', 'Unpack it into a pipe: gunzip -c FILE | trapseal import - --set NAME'],
  ['PAR1\x15', 'a Parquet file', 'Save it as JSON lines or CSV.'],
  ['```', 'wrapped in a Markdown code fence', 'Remove its first and last lines.'],
  ['%PDF-', 'a PDF', 'Import the table that it was made from.'],
  [
    '{"payloadType"',
    "one of Trapseal's own",
    'A sealed set is opened with "trapseal unseal", which writes items.jsonl.',
  ],
] as const;

function refuseOtherKinds(bytes: Buffer): void {
  const [, kind, hint] = OTHER_KINDS.find(([mark]) => bytes.toString('latin1', 0, mark.length) === mark) ?? [];
  if (kind) throw new TrapsealError('bad-input', `The file is ${kind}.`, hint);
}

const YAML_START = new RegExp(`^(?:\\s|#.*\\n)*(?:---|-\\s)|^(?:${LIST_KEYS.join('|')}):`, 'im');

function textFormat(file: string, head: string): Format {
  const extension = extname(file).toLowerCase();
  if (extension === '.csv' || extension === '.tsv') return 'csv';
  if (extension === '.yaml' || extension === '.yml') return 'yaml';
  const start = head.trimStart();
  const isLines = extension === '.jsonl' || extension === '.ndjson';
  if (!/^[{[]/.test(start) && !isLines && extension !== '.json') return YAML_START.test(head) ? 'yaml' : 'csv';
  const [first = '', second] = start.split(/\s*\n\s*/, 2);
  if (isLines) return /^[{[]$|^\[/.test(first) ? 'json' : 'jsonl';
  return second && isRecord(tryJson(first)) ? 'jsonl' : 'json';
}

/**
 * The rows of a CSV, TSV, xlsx, JSON, JSON lines or YAML file, or of stdin for `-`, in batches.
 * Nothing is written to disk, and no error quotes the file.
 */
export async function* readRows(
  file: string,
  options: ReadOptions,
  work: Work,
  about: About = { notes: [] },
): AsyncGenerator<Row[]> {
  const source = readChunks(file, work);
  try {
    const [bytes, chunks] = await peek(source);
    if (!bytes) throw new TrapsealError('bad-input', 'The file is empty.');
    refuseOtherKinds(bytes);
    if (options.format === 'xlsx' || bytes.toString('latin1', 0, 4) === ZIP_MARK) {
      about.format = 'xlsx';
      yield* (await import('./xlsx/index.ts')).xlsxRows(file, chunks, options, work, about);
      return;
    }
    if (options.sheet !== undefined)
      throw new TrapsealError('usage', 'The file is not a workbook, so it has no sheets.');
    const [head = '', text] = await peek(decode(bytes, chunks, options.encoding));
    if (head.slice(0, 8).includes('\0')) throw wrongEncoding(options.encoding ?? 'utf-8');
    about.format = options.format ?? textFormat(file, head);
    if (about.format === 'jsonl') yield* jsonLinesRows(text, newlineOf(head));
    else if (about.format === 'json') yield* jsonRows(text, about);
    else if (about.format === 'yaml') yield* (await import('./yaml.ts')).yamlRows(text, about);
    else {
      const { delimitedCells } = await import('./delimited.ts');
      yield* gridRows(delimitedCells(head, text, options.expected), options.expected, about);
    }
    refuseSecondList(about);
  } finally {
    await source.return(undefined);
  }
}
