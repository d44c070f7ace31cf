import { count } from '../../base/text.ts';
import { type Entry, someIds } from './gather.ts';
import { badAnswers } from './reader.ts';

export interface Matched extends Entry {
  item: number;
}

interface Matching {
  itemOf(id: string): number | undefined;
  practice: Set<string>;
  skipUnknown: boolean;
}

/** Finds each row's item. The notes say what was passed over. */
export function matchItems(entries: Entry[], { itemOf, practice, skipUnknown }: Matching) {
  const all = entries.map((entry): Matched => Object.assign(entry, { item: itemOf(entry.id) ?? -1 }));
  const matched = all.filter(({ item }) => item !== -1);
  const strays = all.filter(({ item }) => item === -1).map(({ id }) => id);
  const unknown = new Set(strays.filter((id) => matched.length === 0 || !practice.has(id)));
  if (matched.length === 0 || (unknown.size > 0 && !skipUnknown)) {
    throw badAnswers(
      `The file has ${count(unknown.size, 'id')} that no sealed item has: ${someIds(unknown)}. Nothing was scored.`,
      matched.length === 0
        ? "Is it for this set? Ids are those that were handed out with the inputs, or the items' own. Name their column with --id."
        : 'Correct them, or skip unknown ids to score the rest. The option for that is --skip-unknown.',
    );
  }
  const practised = strays.filter((id) => practice.has(id)).length;
  const notes = [
    unknown.size > 0 && `Passed over ${count(unknown.size, 'unknown id')}: ${someIds(unknown)}.`,
    practised > 0 && `Passed over ${count(practised, 'row')} for practice items, which are never scored.`,
  ];
  return { matched, notes };
}

/** Which repeat each row is, in a file that says. */
export function labelledRepeats(rows: Matched[]) {
  const labels = [...new Set(rows.map(({ repeat }) => repeat))].sort(
    new Intl.Collator('en', { numeric: true }).compare,
  );
  // A column of times or row numbers would otherwise make a run of many repeats that are nearly all void.
  if (labels.length > 1 && new Set(rows.map(({ item }) => item)).size === rows.length) {
    throw badAnswers(
      `The file numbers ${count(labels.length, 'repeat')}, but no item comes twice. Nothing was scored.`,
      'If the column named repeat or epoch holds something else, rename it.',
    );
  }
  const places = new Map(labels.map((label, place) => [label, place]));
  return { repeats: labels.length, turns: rows.map(({ repeat }) => places.get(repeat) ?? 0) };
}

/** In a file that does not, there are as many as most items have rows. An item with more is a slip. */
export function countedRepeats(rows: Matched[]) {
  const times = new Map<number, number>();
  const turns = rows.map(({ item }) => {
    const turn = times.get(item) ?? 0;
    times.set(item, turn + 1);
    return turn;
  });
  const usual = [...Map.groupBy(times.values(), Number)].sort(
    ([a, withA], [b, withB]) => withB.length - withA.length || b - a,
  );
  return { repeats: usual[0]?.[0] ?? 1, turns };
}

/** The attempt that each row of the file answers, or -1. Two rows for one are refused: taking either would be a choice. */
export function slotsOf(
  rows: Matched[],
  { repeats, turns }: ReturnType<typeof countedRepeats>,
  items: number,
): Int32Array {
  const slots = new Int32Array((rows.at(-1)?.row ?? 0) + 1).fill(-1);
  const taken = new Uint8Array(items * repeats);
  const repeated = new Set<string>();
  for (const [at, { row, id, item }] of rows.entries()) {
    const slot = (turns[at] ?? 0) * items + item;
    if (taken[slot] !== 0) repeated.add(id);
    taken[slot] = 1;
    slots[row] = slot;
  }
  if (repeated.size === 0) return slots;
  throw badAnswers(
    `The file repeats ${count(repeated.size, 'id')}: ${someIds(repeated)}. Nothing was scored.`,
    'Keep one answer for each item. If they are repeats of the whole run, number them in a column named repeat.',
  );
}
