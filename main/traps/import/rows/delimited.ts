import Papa from 'papaparse';
import { LIMITS, tooLarge } from '../../../base/limits.ts';
import { type Cells, findHeader, isBlank } from './grid.ts';
import { badLine } from './row.ts';
import { countOf, newlineOf } from './source.ts';

const SEPARATORS = [',', '\t', ';', '|'];
const SAMPLE_CHARACTERS = 100_000;
/** Rows are parsed this much at a time, so that a file of very short ones stays small in memory. */
const SLICE_CHARACTERS = 1 << 17;

interface Dialect {
  delimiter: string;
  newline: '\n' | '\r';
  /** Whether the header has a space after each separator, as in a file that was typed. */
  isSpaced?: boolean;
}

interface Parsed extends Cells {
  badQuotes: boolean;
}

/** The whole rows in `text`, and what is left of it. */
function parse(text: string, dialect: Dialect, line: number, isEnd: boolean) {
  const rows: Parsed[] = [];
  let start = 0;
  const step = ({ data, errors, meta }: Papa.ParseStepResult<string[][]>) => {
    const raw = text.slice(start, meta.cursor);
    const breaks = countOf(dialect.newline, raw);
    let cells = data[0] ?? [];
    if (raw.endsWith('\r\n')) {
      if (!raw.endsWith('"\r\n') || cells.at(-1)?.endsWith('"\r')) cells.push((cells.pop() ?? '').replace(/\r$/, ''));
      // Whatever gave the rows their Windows line ends did the same inside the cells.
      if (breaks > 1) cells = cells.map((cell) => cell.replaceAll('\r\n', '\n'));
    }
    rows.push({ line, cells, badQuotes: errors.length > 0 });
    line += breaks;
    start = meta.cursor;
  };
  new Papa.Parser({ delimiter: dialect.delimiter, newline: dialect.newline, step, fastMode: false }).parse(
    text,
    0,
    !isEnd,
  );
  return { rows, line, rest: text.slice(start) };
}

/** The separator is the one under which the header is found. */
function findDialect(head: string, expected: string[]): Dialect {
  const sample = head.slice(0, SAMPLE_CHARACTERS);
  const newline = newlineOf(sample);
  const tried = SEPARATORS.map((delimiter) => {
    const rows = parse(sample, { delimiter, newline }, 1, true).rows.filter((row) => !isBlank(row));
    const { at, known, width } = findHeader(rows, expected);
    const isEven = width > 1 && rows.slice(at, at + 3).every(({ cells }) => cells.length === rows[at]?.cells.length);
    return { delimiter, header: rows[at], rank: known * 1e6 + (isEven ? 1e5 : 0) + width };
  });
  const { delimiter, header } = tried.reduce((best, each) => (each.rank > best.rank ? each : best));
  const [, ...later] = header?.cells ?? [];
  const isSpaced = later.length > 0 && later.every((cell) => cell.startsWith(' '));
  return { delimiter, newline, isSpaced };
}

/** Takes the spaces after separators out, so that a quote after one opens a cell. Quoted cells keep theirs. */
async function* withoutSpaces(chunks: AsyncIterable<string>, { delimiter, newline }: Dialect) {
  let place: 'start' | 'plain' | 'quoted' | 'closed' = 'start';
  for await (const chunk of chunks) {
    let [kept, from] = ['', 0];
    for (let at = 0; at < chunk.length; at++) {
      const char = chunk[at];
      if (place === 'quoted') place = char === '"' ? 'closed' : 'quoted';
      else if (char === delimiter || char === newline) place = 'start';
      else if (char === '"' && place !== 'plain') place = 'quoted';
      else if (char !== ' ' || place !== 'start') place = 'plain';
      else [kept, from] = [kept + chunk.slice(from, at), at + 1];
    }
    yield kept + chunk.slice(from);
  }
}

function checked(rows: Parsed[]): Cells[] {
  const bad = rows.find((row) => row.badQuotes);
  if (!bad) return rows;
  throw badLine(
    bad.line,
    'has a double quote that is not closed, or text after a closing one',
    'Put quotes around the whole cell, and write a quote inside it as two.',
  );
}

export async function* delimitedCells(head: string, chunks: AsyncIterable<string>, expected: string[]) {
  const dialect = findDialect(head, expected);
  let parsed = parse('', dialect, 1, false);
  for await (const chunk of dialect.isSpaced ? withoutSpaces(chunks, dialect) : chunks) {
    for (let at = 0; at < chunk.length; ) {
      const end = at + Math.max(SLICE_CHARACTERS, parsed.rest.length);
      parsed = parse(parsed.rest + chunk.slice(at, end), dialect, parsed.line, false);
      at = end;
      yield checked(parsed.rows);
    }
    if (parsed.rest.length > LIMITS.itemBytes) {
      throw tooLarge(`The row in line ${parsed.line}, which may lack a closing quote,`, LIMITS.itemBytes, 'bytes');
    }
  }
  yield checked(parse(parsed.rest, dialect, parsed.line, true).rows);
}
