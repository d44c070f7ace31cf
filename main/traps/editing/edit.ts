import { isDeepStrictEqual } from 'node:util';
import { TrapsealError } from '../../base/errors.ts';
import { isRecord } from '../../base/json.ts';
import type { Draft } from '../draft.ts';
import { cellsOf } from '../grid.ts';
import type { Settings } from '../settings.ts';
import { applyChanges, type Change, type Edit, placeOf } from './changes.ts';
import { type Direction, History } from './history.ts';
import { PageCursor } from './page-cursor.ts';

/** One step of undo, all or nothing. `plan` runs under the write lock, so it sees what it will change. */
export function revise(draft: Draft, label: string, plan: (settings: Settings) => Iterable<Change>): void {
  draft.edit(({ settings }) =>
    new History(draft).record({ label }, applyChanges(draft, settings, plan(structuredClone(settings)))),
  );
}

/** Refuses what only undo may bring back: a decision on no cell, and a drop without a reason. */
export function vetDecision(settings: Settings, cell: string, value: unknown): void {
  if (!cellsOf(settings).some(({ name }) => name === cell)) {
    throw new TrapsealError('not-found', 'The grid has no such cell.', 'Check its part and its guide word.');
  }
  if (isRecord(value) && value.decision === 'dropped' && !String(value.reason ?? '').trim()) {
    throw new TrapsealError('bad-input', 'A cell is dropped with a reason.', 'Say why it makes no trap.');
  }
}

export const itemGone = (): TrapsealError =>
  new TrapsealError('not-found', 'This item has been removed.', 'Undo brings it back.');

function labelOf([edit]: Edit[]): string {
  if (edit && 'setting' in edit) return `the change to the ${edit.setting.replace(/[A-Z]/, ' $&').toLowerCase()}`;
  return edit && 'cell' in edit ? 'the decision in the grid' : 'the change to an item';
}

/**
 * Saves what is being typed. Where someone else has changed a place since the writer saw it, the typing still wins,
 * since it exists nowhere else; the other's text becomes a step of its own, which undo brings back.
 */
export function saveTyping(draft: Draft, typed: Edit[]): { overwrote: boolean } {
  const edits = new Map(typed.map((edit) => [placeOf(edit), edit]));
  return draft.edit(({ settings }) => {
    const cursor = new PageCursor(draft);
    for (const edit of typed) {
      if ('key' in edit && !cursor.get(edit.key)) throw itemGone();
      if ('cell' in edit) vetDecision(settings, edit.cell, edit.value);
    }
    const inverse = [...applyChanges(draft, settings, edits.values())];
    const overwrote = inverse.some((before) => {
      const edit = edits.get(placeOf(before));
      return edit && 'was' in edit && !isDeepStrictEqual(edit.was ?? '', before.value ?? '');
    });
    const history = new History(draft);
    const burst = { places: inverse.map(placeOf).join(), at: Date.now() };
    if (overwrote || !history.extend(burst)) history.record({ label: labelOf(typed), typed: burst }, inverse);
    return { overwrote };
  });
}

/** Gives the label of the step that was undone or redone. */
export function travel(draft: Draft, direction: Direction): string {
  return draft.edit(({ settings }) => {
    const step = new History(draft).travel(direction, (changes) => applyChanges(draft, settings, changes));
    if (!step) throw new TrapsealError('refused', `There is nothing to ${direction}.`);
    return step.label;
  });
}
