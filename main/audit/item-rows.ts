// An opened set as a table: a row an item, with each run's answers beside its right handling.
import type { OpenSet } from '../custody/open-set.ts';
import { foldCase } from '../traps/answer.ts';
import type { Outcome } from '../traps/evidence.ts';
import { showAttempt } from './answers.ts';
import { withHandling } from './describe.ts';
import type { Opening } from './opening.ts';

export interface ItemFilter {
  family?: string;
  only?: Outcome | 'differing';
  search?: string;
}

const orders = new WeakMap<OpenSet, number[]>();

/** Undoes the shuffle for a reader: families as the manifest lists them, and the halves of a pair together. */
function readingOrder(set: OpenSet): number[] {
  const known = orders.get(set);
  if (known) return known;
  const ranks = new Map(set.manifest.families.map(({ name }, rank) => [name, rank]));
  const rows = set.outlines.map(({ family, pair, id }, item) => ({
    item,
    rank: ranks.get(family) ?? 0,
    key: `${pair ?? id}\0${id}`,
  }));
  const order = rows.sort((a, b) => a.rank - b.rank || (a.key < b.key ? -1 : 1)).map(({ item }) => item);
  orders.set(set, order);
  return order;
}

function outcomesOf({ runs }: Opening, item: number): Set<Outcome> {
  const outcomes = new Set<Outcome>();
  for (const { tally } of runs) for (let at = 0; at < tally.repeats; at++) outcomes.add(tally.outcome(item, at));
  return outcomes;
}

const lastMatches = new WeakMap<Opening, { filter: string; items: number[] }>();

export function matchingItems(opening: Opening, { family, only, search = '' }: ItemFilter): number[] {
  const filter = JSON.stringify([family, only, search]);
  const last = lastMatches.get(opening);
  if (last?.filter === filter) return last.items;
  const { set } = opening;
  // Lines are searched as the JSON that they are, which spares parsing them.
  const wanted = foldCase(JSON.stringify(search.trim()).slice(1, -1));
  const items = readingOrder(set).filter((item) => {
    if (family !== undefined && set.outlines[item]?.family !== family) return false;
    if (only === 'differing' ? outcomesOf(opening, item).size < 2 : only && !outcomesOf(opening, item).has(only)) {
      return false;
    }
    return wanted === '' || foldCase(set.fieldsOf(item).toString()).includes(wanted);
  });
  lastMatches.set(opening, { filter, items });
  return items;
}

export function itemRow({ set, runs, errata }: Opening, index: number) {
  return {
    item: withHandling(set.item(index)),
    /** The reason, if it was withdrawn. */
    withdrawn: errata.find(({ item }) => item === index)?.reason,
    attempts: runs.map((run) =>
      Array.from({ length: run.tally.repeats }, (_, repeat) => showAttempt(run.attempt(index, repeat))),
    ),
  };
}
export type ItemRow = ReturnType<typeof itemRow>;
