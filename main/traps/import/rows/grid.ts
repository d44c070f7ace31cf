import { count } from '../../../base/text.ts';
import { type About, badLine, checkWidth, Header, looseName, note, Row } from './row.ts';

/** A row of a CSV file or a spreadsheet, before the header is known. */
export interface Cells {
  line: number;
  cells: string[];
}

/** How far down a header is looked for, in rows that hold anything. */
export const HEADER_SEARCH_ROWS = 20;

const isFilled = (cell: string) => /\S/.test(cell);
const filled = ({ cells }: Cells) => cells.filter(isFilled).length;
export const isBlank = ({ cells }: Cells): boolean => !cells.some(isFilled);

/** The header is the first row with the most of the expected names or, failing that, the first of the fullest. */
export function findHeader(rows: Cells[], expected: string[]): { at: number; known: number; width: number } {
  const names = new Set(expected.map(looseName));
  let best = { at: 0, known: 0, width: 0 };
  for (const [at, row] of rows.slice(0, HEADER_SEARCH_ROWS).entries()) {
    const width = filled(row);
    const known = new Set(row.cells.map((cell) => looseName(cell.slice(0, 200))).filter((name) => names.has(name)))
      .size;
    const afterTitle = known === best.known && best.width === 1 && width > 1;
    if (known > best.known || afterTitle || (best.known === 0 && width > best.width)) best = { at, known, width };
  }
  return best;
}

function takeHeader(rows: Cells[], expected: string[], about: About): Header {
  const { at, known, width } = findHeader(rows, expected);
  const above = rows.splice(0, at);
  const { line, cells } = rows.shift() as Cells;
  checkWidth(line, cells.length);
  const last = above.at(-1);
  if (known > 1 && last && last.line === line - 1 && filled(last) >= width) {
    throw badLine(line, 'looks like the header, but a full row stands above it', 'Put the header first.');
  }
  if (last) about.notes.push(`Passed over ${count(above.length, 'row')} above the header in line ${line}.`);
  return new Header(
    cells.map((cell) => cell.trim()),
    { certain: known > 1, typed: false },
  );
}

/** Finds the header, and names the cells of the rows below it. */
export async function* gridRows(batches: AsyncIterable<Cells[]>, expected: string[], about: About) {
  let header: Header | undefined;
  let held: Cells[] = [];
  const flush = (): Row[] => {
    header ??= takeHeader(held, expected, about);
    const columns = header;
    const rows: Row[] = [];
    for (const { line, cells } of held) {
      if (cells.length > columns.names.length && cells.slice(columns.names.length).some(isFilled)) {
        throw badLine(
          line,
          `has ${count(cells.length, 'cell')}, but the header has ${columns.names.length}`,
          'Put double quotes around a cell that holds the separator.',
        );
      }
      if (!columns.names.every((name, at) => (cells[at] ?? '').trim() === name)) {
        rows.push(
          new Row(
            line,
            columns,
            cells.map((cell) => cell || undefined),
          ),
        );
      } else note(about, `Passed over line ${line}, which repeats the header.`);
    }
    held = [];
    return rows;
  };
  for await (const batch of batches) {
    held = held.concat(batch.filter((row) => !isBlank(row)));
    if (header || held.length >= HEADER_SEARCH_ROWS) yield flush();
  }
  if (held.length > 0) yield flush();
}
