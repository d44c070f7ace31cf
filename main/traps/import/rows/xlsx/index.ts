import { statSync } from 'node:fs';
import { TrapsealError } from '../../../../base/errors.ts';
import { LIMITS, tooLarge } from '../../../../base/limits.ts';
import { count } from '../../../../base/text.ts';
import type { Work } from '../../../../base/work.ts';
import { type Cells, findHeader, gridRows, HEADER_SEARCH_ROWS, isBlank } from '../grid.ts';
import { type About, LineError, looseName, type ReadOptions } from '../row.ts';
import { STDIN } from '../source.ts';
import { Archive } from './archive.ts';
import { mergesOf, sheetCells } from './sheet.ts';
import { readWorkbook, type Sheet, type Workbook } from './workbook.ts';

const listed = (sheets: Sheet[]) =>
  sheets
    .slice(0, 20)
    .map(({ name }) => `"${name.slice(0, 40)}"`)
    .join(', ');

/** How much a sheet looks like a table of items: 0 if it is empty, and more with each expected column. */
async function rank(book: Workbook, sheet: Sheet, expected: string[], work: Work): Promise<number> {
  let top: Cells[] = [];
  try {
    for await (const rows of sheetCells(book, sheet, new Map(), work)) {
      top = top.concat(rows.filter((row) => !isBlank(row)));
      if (top.length >= HEADER_SEARCH_ROWS) break;
    }
  } catch (error) {
    // A bad cell matters only in the sheet that is chosen, where it is met again.
    if (!(error instanceof LineError)) throw error;
  }
  return top.length === 0 ? 0 : 1 + findHeader(top, expected).known;
}

async function chooseSheet(book: Workbook, { sheet: name, expected }: ReadOptions, work: Work): Promise<Sheet> {
  const { sheets } = book;
  if (name !== undefined) {
    const named =
      sheets.find((each) => each.name === name) ?? sheets.find((each) => looseName(each.name) === looseName(name));
    if (named) return named;
    throw new TrapsealError('bad-input', `There is no sheet "${name}".`, `The sheets are ${listed(sheets)}.`);
  }
  const visible = sheets.filter(({ hidden }) => !hidden);
  const ranks: number[] = [];
  for (const sheet of visible) ranks.push(visible.length > 1 ? await rank(book, sheet, expected, work) : 1);
  const best = ranks.reduce((most, each) => Math.max(most, each), 0);
  // Two expected columns make a table of items, however many more another sheet has.
  const likely = visible.filter((_, at) => (ranks[at] ?? 0) >= Math.min(best, 3));
  if (best === 0 || likely.length === 1) return likely[0] ?? (sheets[0] as Sheet);
  const message = `The items could be in any of the sheets ${listed(likely)}.`;
  throw new TrapsealError('bad-input', message, 'Say which with --sheet NAME, and import one after the other.');
}

/** A zip is read from its end, so one that is piped in has to be held. */
async function held(chunks: AsyncIterable<Buffer>): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    pieces.push(chunk);
    size += chunk.length;
    if (size > LIMITS.workbookBytes) throw tooLarge('The workbook', LIMITS.workbookBytes, 'bytes');
  }
  return Buffer.concat(pieces);
}

export async function* xlsxRows(
  file: string,
  chunks: AsyncIterable<Buffer>,
  options: ReadOptions,
  work: Work,
  about: About,
) {
  const archive = await Archive.open(file !== STDIN && statSync(file).isFile() ? file : await held(chunks));
  try {
    const book = await readWorkbook(archive, work);
    about.sheets = book.sheets.map(({ name }) => name);
    const sheet = await chooseSheet(book, options, work);
    about.sheet = sheet.name;
    const others = book.sheets.length - 1;
    if (others > 0) about.notes.push(`Read the sheet ${listed([sheet])}, and passed over ${count(others, 'other')}.`);
    yield* gridRows(sheetCells(book, sheet, await mergesOf(book, sheet, work), work), options.expected, about);
  } finally {
    archive.close();
  }
}
