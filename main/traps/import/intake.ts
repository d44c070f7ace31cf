import { statSync } from 'node:fs';
import { TrapsealError } from '../../base/errors.ts';
import { LIMITS, tooLarge } from '../../base/limits.ts';
import { breathe, type Work } from '../../base/work.ts';
import { Census } from '../census.ts';
import { type Draft, itemFromLine, itemLine } from '../draft.ts';
import type { Form } from '../form.ts';
import type { Item } from '../item.ts';
import type { EarlySurvey } from './early-survey.ts';
import { expectedColumns, type Mapping } from './mapping.ts';
import { Newcomers } from './newcomers.ts';
import { ItemMaker } from './row-items.ts';
import { readRows } from './rows/index.ts';
import { type About, badLine, mentionColumn, type ReadOptions, type Row } from './rows/row.ts';
import { STDIN } from './rows/source.ts';

export interface ImportRequest extends Mapping, Omit<ReadOptions, 'expected'> {
  file: string;
  set: string;
  /** An item takes the place of the one that has its id. */
  replace?: boolean;
}

function lineOf(item: Item, line: number): string {
  try {
    return itemLine(item);
  } catch (error) {
    if (!(error instanceof TrapsealError)) throw error;
    throw new TrapsealError(error.code, `Line ${line}: ${error.message}`, error.hint);
  }
}

/** Past this many items the rest are counted first, so that a file over the limit is refused before it fills memory. */
const COUNT_AFTER = 110_000;

async function refuseTooMany(request: ImportRequest & ReadOptions, work: Work): Promise<void> {
  const { file, halves } = request;
  if (file === STDIN || !statSync(file).isFile()) return;
  let items = 0;
  for await (const rows of readRows(file, request, work)) {
    items += rows.length * (halves?.length ?? 1);
    if (items > LIMITS.items) throw tooLarge('The file', LIMITS.items, 'items');
  }
}

/** A spreadsheet's last row may add up the others, and would make an item that no design can handle. */
function refuseTotals({ header, values, line }: Row): void {
  const [label = '', ...figures] = values.flatMap((value) => String(value ?? '').trim() || []);
  if (header.typed || !/^(grand )?totals?:?$/i.test(label) || figures.some((text) => /\p{L}/u.test(text))) return;
  throw badLine(line, 'looks like a row of totals', 'Remove it or, if it is an item, move it above another.');
}

async function newcomersTo(draft: Draft, replaces: boolean | undefined, work: Work): Promise<Newcomers> {
  const newcomers = new Newcomers(replaces);
  for (const [key, item] of draft.items()) {
    newcomers.hold(key, item);
    if (key % 5000 === 4999) await breathe(work, { step: 'Reading the draft' });
  }
  return newcomers;
}

/** Reads what a file brings to a draft, and encrypts it. Nothing is stored yet. */
export async function takeIn(
  draft: Draft,
  request: ImportRequest,
  form: Form,
  about: About,
  survey: EarlySurvey,
  work: Work,
) {
  const { revision } = draft.lines;
  const newcomers = await newcomersTo(draft, request.replace, work);
  const maker = new ItemMaker(request, form, about);
  const options = { ...request, expected: expectedColumns(request, form) };
  const batch = draft.lines.batch();
  const replacements: { key: number; value: Item }[] = [];
  const added = new Census();
  let [read, practice, isCounted] = [0, 0, false];
  let last: Row | undefined;

  function take(item: Item, line: string): void {
    const key = newcomers.replaced(item);
    if (key !== undefined) return void replacements.push({ key, value: itemFromLine(line) });
    batch.add(line);
    survey.add(line);
    added.add(item);
    if (item.practice) practice++;
  }

  for await (const rows of readRows(request.file, options, work, about)) {
    if (added.items > COUNT_AFTER && !isCounted) {
      isCounted = true;
      await refuseTooMany(options, work);
    }
    for (const row of rows) {
      const items = maker.itemsOf(row);
      read += items.length;
      for (const item of newcomers.admit(items, row.line)) take(item, lineOf(item, row.line));
    }
    last = rows.at(-1) ?? last;
    await survey.keepUp();
    await breathe({ ...work, progress() {} }, { step: 'Reading' });
  }
  maker.finish();
  if (last && read > 1) refuseTotals(last);
  if (read === 0 && about.listKey !== 'items') {
    throw new TrapsealError('bad-input', 'The file has no items.', 'A table needs a header, and rows below it.');
  }
  if (maker.unused.size > 0) about.notes.push(`Columns left out: ${[...maker.unused].map(mentionColumn).join(', ')}.`);

  return {
    pages: batch.finish(),
    replacements: replacements.sort((a, b) => a.key - b.key),
    paths: maker.paths,
    hasUnnamed: newcomers.hasUnnamed,
    /** Whether the draft has since changed in a way that these items would clash with. */
    isOvertaken: () =>
      draft.lines.revision !== revision &&
      (replacements.length > 0 || draft.items().some(([, { id }]) => newcomers.brings(id))),
    counts: {
      /** How many were added. */
      items: added.items,
      replaced: replacements.length,
      /** How many the draft held already. */
      skipped: read - added.items - replacements.length,
      pairs: added.pairs,
      families: added.families.size,
      practice,
    },
  };
}

export type Intake = Awaited<ReturnType<typeof takeIn>>;
