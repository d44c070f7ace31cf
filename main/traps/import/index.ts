import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Vault } from '../../../store/vault.ts';
import { TrapsealError } from '../../base/errors.ts';
import type { Work } from '../../base/work.ts';
import { Draft, type DraftRecord, noteSources } from '../draft.ts';
import { applyChanges, type Change } from '../editing/changes.ts';
import { History } from '../editing/history.ts';
import { type Form, TEXT_FORM } from '../form.ts';
import { type Settings, settingsSchema } from '../settings.ts';
import { type ImportRequest, type Intake, takeIn } from './intake.ts';
import { type Mapping, splitTarget } from './mapping.ts';
import type { About } from './rows/row.ts';
import { STDIN } from './rows/source.ts';
import { mergeSettings, settingsOf } from './set-file.ts';

const AGAIN =
  'This file was imported before. A row that has no id and has changed since now stands beside its old item.';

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

/** Gives the names of the settings that changed, and the changes that take the import back. */
function store(draft: Draft, record: DraftRecord, intake: Intake, given: Partial<Settings>) {
  const before = record.settings;
  record.settings = mergeSettings(before, given);
  const changed = (Object.keys(record.settings) as (keyof Settings)[]).filter(
    (name) => !isDeepStrictEqual(before[name], record.settings[name]),
  );
  const first = draft.lines.append(intake.pages);
  // The replacements are made as this is drawn, so that the items they replace are never all held.
  function* inverse(): Generator<Change> {
    for (const setting of changed) yield { setting, value: before[setting] };
    yield* applyChanges(draft, record.settings, intake.replacements);
    for (let key = first; key < first + intake.counts.items; key++) yield { key };
  }
  return { changed, inverse: inverse() };
}

/** Adds a file's items to a draft, all or nothing. They are encrypted as they are read, and stored in one write. */
export async function importFile(vault: Vault, request: ImportRequest, stated: Partial<Settings>, work: Work) {
  // Loaded late, so that a build keeps it in a file beside its thread's.
  const { EarlySurvey } = await import('./early-survey.ts');
  const existing = Draft.find(vault, request.set);
  const draft = existing ?? new Draft(vault);
  const held = existing?.unsealedRecord().settings ?? settingsSchema.parse({ title: request.set });
  const form = declaredForm(existing, request, stated.form);
  const about: About = { notes: [] };
  const given = () => ({ ...(form && { form }), ...settingsOf(about, request.ignore), ...stated });
  const source = request.file === STDIN ? undefined : resolve(request.file);
  const survey = new EarlySurvey(draft, () => mergeSettings(held, given()));
  try {
    const intake = await takeIn(draft, request, form ?? held.form, about, survey, work);
    const settings = vault.write(() => {
      if (existing ? intake.isOvertaken() : Draft.find(vault, request.set)) {
        throw new TrapsealError('busy', 'The draft was changed during the import.', 'Import the file again.');
      }
      if (!existing) draft.create(request.set);
      return draft.edit((record) => {
        if (source && intake.hasUnnamed && record.sources.includes(source)) about.notes.push(AGAIN);
        noteSources(record, [...(source ? [source] : []), ...intake.paths]);
        const { changed, inverse } = store(draft, record, intake, given());
        // Undo stops at the import that made the draft, so that one press too many cannot empty it.
        if (existing) new History(draft).record({ label: 'the import' }, inverse);
        return changed;
      });
    });
    await survey.store();
    const { format, notes } = about;
    return { set: request.set, ...intake.counts, total: draft.lines.length, format, settings, source, notes };
  } finally {
    survey.end();
  }
}
