import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Vault } from '../../../store/vault.ts';
import { TrapsealError } from '../../base/errors.ts';
import { LIMITS, tooLarge } from '../../base/limits.ts';
import { breathe, type Work } from '../../base/work.ts';
import { Draft, itemFromLine, itemLine } from '../draft.ts';
import { applyChanges, type Change } from '../editing/changes.ts';
import { History } from '../editing/history.ts';
import { type Form, TEXT_FORM } from '../form.ts';
import type { Item } from '../item.ts';
import { type Settings, settingsSchema } from '../settings.ts';
import type { EarlySurvey } from './early-survey.ts';
import { expectedColumns, type Mapping, splitTarget } from './mapping.ts';
import { Newcomers } from './newcomers.ts';
import { ItemMaker } from './row-items.ts';
import { readRows } from './rows/index.ts';
import { type About, mention, type ReadOptions } from './rows/row.ts';
import { STDIN } from './rows/source.ts';
import { mergeSettings, settingsOf } from './set-file.ts';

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

const AGAIN =
  'This file was imported before. A row that has no id and has changed since now stands beside its old item.';

/** Past this many items the rest are counted first, so that a file over the limit is refused before it fills memory. */
const COUNT_AFTER = 110_000;

async function refuseTooMany({ file, halves }: ImportRequest, options: ReadOptions, work: Work): Promise<void> {
  if (file === STDIN || !statSync(file).isFile()) return;
  let items = 0;
  for await (const rows of readRows(file, options, work)) {
    items += rows.length * (halves?.length ?? 1);
    if (items > LIMITS.items) throw tooLarge('The file', LIMITS.items, 'items');
  }
}

/** Targets that name fields declare a form of text fields, where the sealer has declared no other. */
function formOfTargets({ target = [] }: Mapping): Form | undefined {
  const fields = target.map((given) => splitTarget(given));
  if (fields.length < 2 && fields[0]?.field === undefined) return undefined;
  return [...new Set(fields.map(({ field, column }) => field ?? column))].map((name) => ({ name, type: 'text' }));
}

/** The form that the rows are read against, if this import sets one. */
function declaredForm(draft: Draft | undefined, mapping: Mapping, form?: Form): Form | undefined {
  const isUntouched = !draft || (draft.lines.length === 0 && isDeepStrictEqual(draft.record.settings.form, TEXT_FORM));
  return form ?? (isUntouched ? formOfTargets(mapping) : undefined);
}

export const formToReadBy = (draft: Draft | undefined, mapping: Mapping, form?: Form): Form =>
  declaredForm(draft, mapping, form) ?? draft?.record.settings.form ?? TEXT_FORM;

/** Adds a file's items to a draft, all or nothing. They are encrypted as they are read, and stored in one write. */
export async function importFile(vault: Vault, request: ImportRequest, stated: Partial<Settings>, work: Work) {
  // Loaded late, so that a build keeps it in a file beside its thread's.
  const { EarlySurvey } = await import('./early-survey.ts');
  let survey: EarlySurvey | undefined;
  const surveyFor = (draft: Draft, settings: Settings) => {
    survey = new EarlySurvey(draft, settings);
    return survey;
  };
  return addItems(vault, request, stated, surveyFor, work).finally(() => survey?.end());
}

async function addItems(
  vault: Vault,
  request: ImportRequest,
  stated: Partial<Settings>,
  surveyFor: (draft: Draft, settings: Settings) => EarlySurvey,
  work: Work,
) {
  const existing = Draft.find(vault, request.set);
  const draft = existing ?? new Draft(vault);
  // Refuses a sealed draft before any reading.
  existing?.edit(() => {});
  const implied = declaredForm(existing, request, stated.form);
  const form = formToReadBy(existing, request, stated.form);

  const revision = draft.lines.revision;
  const newcomers = new Newcomers(request.replace);
  for (const [key, item] of draft.items()) {
    newcomers.hold(key, item);
    if (key % 5000 === 4999) await breathe(work, { step: 'Reading the draft' });
  }

  const about: About = { notes: [] };
  const maker = new ItemMaker(request, form, about);
  const batch = draft.lines.batch();
  const replacements: { key: number; value: Item }[] = [];
  const pairs = new Set<string>();
  const families = new Set<string>();
  let [read, added, practice] = [0, 0, 0];
  const options = { ...request, expected: expectedColumns(request, form) };
  const settingsGiven = () => ({ ...(implied && { form: implied }), ...settingsOf(about, request.ignore), ...stated });
  const held = existing?.record.settings ?? settingsSchema.parse({ title: request.set });
  let survey: EarlySurvey | undefined;
  let isCounted = false;
  for await (const rows of readRows(request.file, options, work, about)) {
    if (added > COUNT_AFTER && !isCounted) {
      isCounted = true;
      await refuseTooMany(request, options, work);
    }
    for (const row of rows) {
      const items = maker.itemsOf(row);
      read += items.length;
      for (const item of newcomers.admit(items, row.line)) {
        const line = lineOf(item, row.line);
        const key = newcomers.replaced(item);
        if (key !== undefined) {
          replacements.push({ key, value: itemFromLine(line) });
          continue;
        }
        batch.add(line);
        if (revision === 0) survey ??= surveyFor(draft, mergeSettings(held, settingsGiven()));
        survey?.add(line);
        added++;
        if (item.practice) practice++;
        if (item.pair !== undefined) pairs.add(item.pair);
        families.add(item.family);
      }
    }
    await survey?.keepUp();
    await breathe({ ...work, progress() {} }, { step: 'Reading' });
  }
  maker.finish();
  if (read === 0 && about.listKey !== 'items') {
    throw new TrapsealError('bad-input', 'The file has no items.', 'A table needs a header, and rows below it.');
  }
  const given = settingsGiven();
  const source = request.file === STDIN ? undefined : resolve(request.file);
  const pages = batch.finish();

  const changed = vault.write(() => {
    const isRaced = existing
      ? draft.lines.revision !== revision &&
        (replacements.length > 0 || draft.items().some(([, { id }]) => newcomers.brings(id)))
      : Draft.find(vault, request.set);
    if (isRaced) throw new TrapsealError('busy', 'The draft was changed during the import.', 'Import the file again.');
    if (!existing) draft.create(request.set);
    return draft.edit((record) => {
      const before = record.settings;
      record.settings = mergeSettings(before, given);
      if (source && newcomers.hasUnnamed && record.sources.includes(source)) about.notes.push(AGAIN);
      record.sources = [...new Set([...record.sources, ...(source ? [source] : []), ...maker.paths])];
      const names = (Object.keys(record.settings) as (keyof Settings)[]).filter(
        (name) => !isDeepStrictEqual(before[name], record.settings[name]),
      );
      const first = draft.lines.append(pages);
      function* inverse(): Generator<Change> {
        for (const setting of names) yield { setting, value: before[setting] };
        yield* applyChanges(
          draft,
          record.settings,
          replacements.sort((a, b) => a.key - b.key),
        );
        for (let key = first; key < first + added; key++) yield { key };
      }
      // Undo stops at the import that made the draft, so that one press too many cannot empty it.
      if (existing) new History(draft).record({ label: 'the import' }, inverse());
      return names;
    });
  });

  await survey?.store();

  if (maker.unused.size > 0)
    about.notes.push(
      `Columns left out: ${[...maker.unused].map((name) => mention(name.replaceAll(' ', '_'))).join(', ')}.`,
    );
  return {
    set: request.set,
    /** How many were added. */
    items: added,
    replaced: replacements.length,
    /** How many the draft held already. */
    skipped: read - added - replacements.length,
    total: draft.lines.length,
    pairs: pairs.size,
    families: families.size,
    practice,
    format: about.format,
    /** The settings that changed. */
    settings: changed,
    source,
    notes: about.notes,
  };
}
