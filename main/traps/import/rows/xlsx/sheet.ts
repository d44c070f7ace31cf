import { LIMITS, tooLarge } from '../../../../base/limits.ts';
import { breathe, type Work } from '../../../../base/work.ts';
import type { Cells } from '../grid.ts';
import { badLine, checkWidth } from '../row.ts';
import { damagedWorkbook, type XmlVisitor } from './archive.ts';
import { plainNumber } from './number-text.ts';
import { RichText, type Sheet, type Workbook } from './workbook.ts';

/** The markup around a cell is many times its text. */
const SHEET_BYTES = 8 * LIMITS.workbookBytes;
/** Rows times columns, where a far column makes every row long. */
const MOST_CELLS = 50_000_000;

const columnOf = (address: string): number =>
  [...(/^[A-Z]{1,4}/.exec(address)?.[0] ?? '')].reduce((at, letter) => at * 26 + letter.charCodeAt(0) - 64, 0) - 1;

/** For a cell that is merged downwards, by its column and row, the last row that it covers. They are listed after the rows. */
export async function mergesOf({ archive }: Workbook, { part }: Sheet, work: Work): Promise<Map<string, number>> {
  const merges = new Map<string, number>();
  let tail = '';
  for await (const chunk of archive.text(part, SHEET_BYTES)) {
    const found = (tail + chunk).matchAll(/[<:]mergeCell\s{1,9}ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']/g);
    for (const [, column = '', from, to] of found)
      if (from !== to) merges.set(`${columnOf(column)}/${from}`, Number(to));
    if (merges.size > LIMITS.items) throw tooLarge('The sheet', LIMITS.items, 'merged cells');
    tail = chunk.slice(-60);
    work.signal.throwIfAborted();
  }
  return merges;
}

interface Cell {
  column: number;
  address?: string;
  type?: string;
  style: number;
  isFormula: boolean;
}

function cellText({ texts, numbers }: Workbook, cell: Cell, stored: string, line: number): string {
  const where = /^[A-Z]{1,3}\d+$/.test(cell.address ?? '') ? `cell ${cell.address}` : `column ${cell.column + 1}`;
  if (cell.type === 'e') throw badLine(line, `has a formula's error in ${where}`, 'Correct it, or clear the cell.');
  if (cell.type === 'str' || cell.type === 'inlineStr') return stored;
  if (stored === '' && cell.isFormula) {
    throw badLine(line, `has a formula without a result in ${where}`, 'Open the file in a spreadsheet, and save it.');
  }
  if (stored === '') return '';
  if (cell.type === 'b') return String(['1', 'true'].includes(stored));
  if (cell.type === 'd') return stored.replace(/T00:00:00(\.0+)?Z?$/, '').replace('T', ' ');
  const value = Number(stored);
  const text = cell.type === 's' ? texts[value] : Number.isFinite(value) && (numbers[cell.style] ?? plainNumber)(value);
  if (typeof text !== 'string') throw damagedWorkbook();
  return text;
}

/** A sheet's rows in batches. A merged cell counts in every row that it covers. */
export async function* sheetCells(book: Workbook, { part }: Sheet, merges: Map<string, number>, work: Work) {
  const rich = new RichText();
  const carried = new Map<number, { text: string; last: number }>();
  let rows: Cells[] = [];
  let row: Cells = { line: 0, cells: [] };
  let cell: Cell = { column: -1, style: 0, isFormula: false };
  let [characters, places] = [0, 0];

  const put = (column: number, text: string) => {
    checkWidth(row.line, column + 1);
    // One shared text can stand in any number of cells.
    characters += text.length;
    if (characters > LIMITS.workbookBytes) throw tooLarge("The sheet's text", LIMITS.workbookBytes, 'bytes');
    for (; row.cells.length <= column; places++) row.cells.push('');
    if (places > MOST_CELLS) throw tooLarge('The sheet', MOST_CELLS, 'cells');
    row.cells[column] = text;
  };
  const endCell = () => {
    const text = cellText(book, cell, rich.take(), row.line);
    if (text === '') return;
    put(cell.column, text);
    const last = merges.size > 0 && merges.get(`${cell.column}/${row.line}`);
    if (last) carried.set(cell.column, { text, last });
  };
  const endRow = () => {
    // A row that holds nothing of its own is only part of the one above.
    if (row.cells.length === 0) return;
    for (const [column, { text, last }] of carried) {
      if (last < row.line) carried.delete(column);
      else if (!row.cells[column]) put(column, text);
    }
    rows.push(row);
  };
  const visitor: XmlVisitor = {
    open(tag, attribute) {
      if (tag === 'c') {
        const address = attribute('r');
        const column = address ? columnOf(address) : cell.column + 1;
        if (column < 0) throw damagedWorkbook();
        cell = { column, address, type: attribute('t'), style: Number(attribute('s') ?? 0), isFormula: false };
      } else if (tag === 'row') {
        row = { line: Number(attribute('r')) || row.line + 1, cells: [] };
        cell.column = -1;
      } else if (tag === 'f') cell.isFormula = true;
      else rich.mark(tag, true);
    },
    close: (tag) => (tag === 'c' ? endCell() : tag === 'row' ? endRow() : rich.mark(tag, false)),
    text: (text) => rich.add(text),
  };
  for await (const done of book.archive.walk(part, SHEET_BYTES, visitor)) {
    yield rows;
    rows = [];
    await breathe(work, { step: 'Reading', done, total: book.archive.sizeOf(part) });
  }
  yield rows;
}
