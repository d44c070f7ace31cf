import { inChunks } from './bytes.ts';

export type CsvCell = string | number | boolean | null | undefined;

/** Whether a spreadsheet would run this text. A signed number is harmless. */
export const looksLikeFormula = (text: string): boolean =>
  /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/.test(text) && !/^[-+]\d+(\.\d+)?(e[-+]?\d+)?$/i.test(text);

/** One quick test clears most cells. */
const MAY_NEED_CARE = /^\W|[",;\t\r\n]/;

function csvCell(value: CsvCell): string {
  if (typeof value !== 'string') return String(value ?? '');
  if (!MAY_NEED_CARE.test(value)) return value;
  const text = looksLikeFormula(value) ? `'${value}` : value;
  // Spreadsheets in some countries split at semicolons too.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row, with its line end. Text that a spreadsheet would run gets an apostrophe in front. */
const csvLine = (cells: readonly CsvCell[]): string => `${cells.map(csvCell).join(',')}\n`;

/** A table as chunks for `writeOutput`. Rows are read as they are written. */
export function csvChunks(header: readonly string[], rows: Iterable<readonly CsvCell[]>): Generator<Buffer> {
  function* lines() {
    yield csvLine(header);
    for (const row of rows) yield csvLine(row);
  }
  return inChunks(lines());
}
