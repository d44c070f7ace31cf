// An opened set as a table: a row an item, with each run's answers beside its right handling.
import { inSlices, type Work } from '../base/work.ts';
import type { OpenSet } from '../custody/open-set.ts';
import { searchPatterns } from '../traps/editing/catalogue.ts';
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
export function readingOrder(set: OpenSet): number[] {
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

/** How far the last filter has come. The next call with the same filter goes on from there. */
const lastScans = new WeakMap<Opening, { filter: string; next: number; found: number[] }>();

const ITEMS_A_STEP = 256;

/** In reading order. It may stop once it has found `enough`. */
export async function matchingItems(
  opening: Opening,
  { family, only, search = '' }: ItemFilter,
  work: Work,
  enough = Number.POSITIVE_INFINITY,
): Promise<number[]> {
  const filter = JSON.stringify([family, only, search]);
  const last = lastScans.get(opening);
  const scan = last?.filter === filter ? last : { filter, next: 0, found: [] };
  lastScans.set(opening, scan);
  const { set } = opening;
  const order = readingOrder(set);
  // Lines are searched as the JSON that they are, which spares parsing them.
  const patterns = searchPatterns(JSON.stringify(search.trim()).slice(1, -1));
  function matches(item: number): boolean {
    if (family !== undefined && set.outlines[item]?.family !== family) return false;
    if (only === 'differing' ? outcomesOf(opening, item).size < 2 : only && !outcomesOf(opening, item).has(only))
      return false;
    const text = patterns.length > 0 ? set.fieldsOf(item).toString() : '';
    return patterns.every((pattern) => pattern.test(text));
  }
  function* steps() {
    while (scan.next < order.length && scan.found.length < enough) {
      scan.found.push(...order.slice(scan.next, scan.next + ITEMS_A_STEP).filter(matches));
      scan.next += ITEMS_A_STEP;
      yield { step: 'Searching', done: scan.next, total: order.length };
    }
  }
  await inSlices(steps(), work);
  return scan.found;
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
