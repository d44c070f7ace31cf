// An opened set as a table: a row an item, with each run's answers beside its right handling.
import { inSlices, type Work, whenIdle } from '../base/work.ts';
import type { OpenSet } from '../custody/open-set.ts';
import type { Outcome } from '../traps/evidence.ts';
import { textsOf } from '../traps/parts.ts';
import { labelsOf, Search, Sieve } from '../traps/search.ts';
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
function inOrder({ outlines }: OpenSet, families: string[]): number[] {
  const ranks = new Map(families.map((name, rank) => [name, rank]));
  const rows: { item: number; rank: number; key: string }[] = [];
  for (const [item, { family, pair, id }] of outlines.entries()) {
    const rank = ranks.get(family);
    if (rank !== undefined) rows.push({ item, rank, key: `${pair ?? id}\0${id}` });
  }
  return rows.sort((a, b) => a.rank - b.rank || (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}

/** A set that misstates its families must still be read whole, so the items' own come after the manifest's. */
function readingOrder(set: OpenSet): number[] {
  if (!orders.has(set)) {
    const listed = set.manifest.families.map(({ name }) => name);
    orders.set(set, inOrder(set, [...new Set([...listed, ...set.outlines.map(({ family }) => family)])]));
  }
  return orders.get(set) as number[];
}

/** The start of the reading order, for which only the first families need sorting. */
export function firstItems(set: OpenSet, most: number): number[] {
  let before = 0;
  const families = set.manifest.families.filter(({ items }) => {
    before += items;
    return before - items < most;
  });
  const names = families.map(({ name }) => name);
  return inOrder(set, names).slice(0, most);
}

function outcomesOf({ runs }: Opening, item: number): Set<Outcome> {
  const outcomes = new Set<Outcome>();
  for (const { tally } of runs) for (let at = 0; at < tally.repeats; at++) outcomes.add(tally.outcome(item, at));
  return outcomes;
}

const sieves = new WeakMap<OpenSet, Sieve>();

function sieveOf(set: OpenSet): Sieve {
  if (!sieves.has(set)) {
    const sieve = new Sieve(set.size, set.meanItemBytes);
    sieves.set(set, sieve);
    whenIdle(set.outlines.keys().map((item) => sieve.add(set.fieldsOf(item).toString())));
  }
  return sieves.get(set) as Sieve;
}

/** Each test costs more than the one before. An item's JSON holds its text, but also the names of its fields. */
function searcher(set: OpenSet, text: string): (item: number) => boolean {
  const [sieve, search] = [sieveOf(set), new Search(text)];
  const inJson = new Search(JSON.stringify(text.replace(/\s/g, ' ')).slice(1, -1));
  // ASCII stands for itself in UTF-8, so a search for it needs no decoding.
  const encoding = /^[ -~]*$/.test(text) ? 'latin1' : 'utf8';
  return (item) => {
    if (search.isEmpty) return true;
    if (!sieve.mayMatch(item, inJson) || !inJson.matches(set.fieldsOf(item).toString(encoding))) return false;
    const whole = set.item(item);
    return search.matches([...textsOf(whole.input), ...labelsOf(whole)].join('\n'));
  };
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
  const holdsWords = searcher(set, search);
  function matches(item: number): boolean {
    if (family !== undefined && set.outlines[item]?.family !== family) return false;
    if (only === 'differing' ? outcomesOf(opening, item).size < 2 : only && !outcomesOf(opening, item).has(only))
      return false;
    return holdsWords(item);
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
