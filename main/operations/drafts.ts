import { z } from 'zod';
import { Draft } from '../traps/draft.ts';
import { Catalogue } from '../traps/editing/catalogue.ts';
import { changeSchema } from '../traps/editing/changes.ts';
import { saveTyping, travel } from '../traps/editing/edit.ts';
import { History } from '../traps/editing/history.ts';
import { cellsOf, countCells, TEMPLATES } from '../traps/grid.ts';
import { name, operation, publicOperation } from './operation.ts';

function summaryOf(draft: Draft, { name, settings, commit } = draft.record) {
  return { name, title: settings.title, items: draft.lines.length, grid: countCells(settings), commit };
}

export const listDrafts = operation(z.object({}), (_, { vault }) => ({
  drafts: Draft.all(vault).map((draft) => summaryOf(draft)),
}));

export const listTemplates = publicOperation(z.object({}), () => ({
  templates: Object.entries(TEMPLATES).map(([name, parts]) => ({ name, parts })),
}));

export const renameDraft = operation(z.object({ draft: name, name }), (input, { vault }) => {
  Draft.named(vault, input.draft).rename(input.name);
  return { name: input.name };
});

/** A set that was sealed from the draft stays in the vault. */
export const deleteDraft = operation(z.object({ draft: name }), (input, { vault }) => {
  const draft = Draft.named(vault, input.draft);
  const summary = summaryOf(draft);
  draft.remove();
  return summary;
});

/** A draft without its items. What will be sealed comes only with `details`. */
export const showDraft = operation(z.object({ draft: name, details: z.boolean().optional() }), (input, { vault }) => {
  const draft = Draft.named(vault, input.draft);
  const { record } = draft;
  const { parts, grid, forbiddenWords, ...settings } = record.settings;
  const history = new History(draft);
  return {
    id: draft.id,
    revision: record.revision ?? 0,
    ...summaryOf(draft, record),
    settings,
    sealed: input.details ? { parts, forbiddenWords, cells: cellsOf({ parts, grid }) } : undefined,
    undo: history.next('undo')?.label,
    redo: history.next('redo')?.label,
  };
});

/** What a draft holds. Which cells have items is sealed, so that comes only with `details`. */
export const countDraft = operation(
  z.object({ draft: name, details: z.boolean().optional() }),
  async (input, context) => {
    const draft = Draft.named(context.vault, input.draft);
    const catalogue = await Catalogue.of(draft, context, input.details);
    const families = new Map(draft.record.settings.families.map((family) => [family.name, { ...family, items: 0 }]));
    const cells = new Map<string, { name: string; items: number; first: number }>();
    const counts = { items: 0, paired: 0, controls: 0, practice: 0 };
    catalogue.each(({ key, family: name, pair, control, practice, cell }) => {
      if (practice) return void counts.practice++;
      counts.items++;
      if (pair !== undefined) counts.paired++;
      if (control) counts.controls++;
      const family = families.get(name) ?? { name, items: 0 };
      if (family.items++ === 0) families.set(name, family);
      if (cell === undefined) return;
      const written = cells.get(cell) ?? { name: cell, items: 0, first: key };
      if (written.items++ === 0) cells.set(cell, written);
    });
    return { ...counts, families: [...families.values()], cells: input.details ? [...cells.values()] : undefined };
  },
);

/** Saves typing. It never waits, so keystrokes are stored in order, and one that was sent before a lock is stored. */
export const editDraft = operation(z.object({ draft: name, edits: z.array(changeSchema) }), (input, { vault }) => {
  const draft = Draft.named(vault, input.draft);
  return { ...saveTyping(draft, input.edits), revision: draft.revision };
});

export const undoEdit = operation(z.object({ draft: name, redo: z.boolean().optional() }), (input, { vault }) => ({
  step: travel(Draft.named(vault, input.draft), input.redo ? 'redo' : 'undo'),
}));
