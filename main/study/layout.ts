import { createHash } from 'node:crypto';
import { type Json, jsonLine } from '../base/json.ts';
import type { Item } from '../traps/item.ts';
import { listSeeds } from '../traps/seeds.ts';
import type { Plan } from './plan/schema.ts';

export interface Stratum {
  name: string;
  model?: string;
  job?: string;
  params?: Record<string, Json>;
  /** Absent where the stratum takes in the whole set. */
  families?: string[];
  apart: boolean;
  arms: string[];
}

/** One arm, or one designer of an arm, in one stratum. */
export interface Cell {
  stratum: Stratum;
  arm: string;
  submission: string;
  instructions?: string;
  /** A generated arm for which the rule found no line. */
  sameAsBase?: boolean;
  /** The item of each attempt, by its place. Every cell of a stratum has the same list. */
  items: number[];
}

/** Every model by every job. */
export function strataOf({ strata: { models, jobs }, arms }: Plan): Stratum[] {
  return (models ?? [undefined]).flatMap((model) =>
    (jobs ?? [undefined])
      .filter((job) => !job || (model?.jobs?.includes(job.name) ?? true))
      .map((job) => ({
        name: [model?.name, job?.name].filter(Boolean).join(' / ') || 'whole set',
        model: model?.name,
        job: job?.name,
        params: (model ?? job) && {
          ...(model && { model: model.name }),
          ...(job && { job: job.name }),
          ...model?.params,
        },
        families: job && (job.families ?? [job.name]),
        apart: model?.apart ?? false,
        arms: arms.map(({ name }) => name).filter((name) => model?.arms?.includes(name) ?? true),
      })),
  );
}

/** What a test counts once: a pair, or a lone item. */
export const unitOf = ({ pair }: Item, place: number): string | number => pair ?? place;

const seedOf = ({ seed }: Item) => Number(seed) || 0;

/** The places of a stratum's items: by seed, then in the set's own shuffled order, with a pair's halves together. */
export function variantsOf(
  items: Item[],
  { families }: Stratum,
  { seeds, without }: { seeds?: string; without?: Set<number> } = {},
): number[] {
  const [wanted, named] = [seeds === undefined ? undefined : new Set(listSeeds(seeds)), families && new Set(families)];
  const itemAt = (place: number) => items[place] as Item;
  const fits = (place: number, { family, seed } = itemAt(place)) =>
    !without?.has(place) && (named?.has(family) ?? true) && (wanted?.has(Number(seed)) ?? true);
  const places = [...items.keys()].filter((place) => fits(place)).sort((a, b) => seedOf(itemAt(a)) - seedOf(itemAt(b)));
  const unitRanks = new Map<string | number, number>();
  const ranks = new Int32Array(items.length);
  for (const place of places) {
    const unit = unitOf(itemAt(place), place);
    if (!unitRanks.has(unit)) unitRanks.set(unit, unitRanks.size);
    ranks[place] = unitRanks.get(unit) as number;
  }
  return places.sort((a, b) => (ranks[a] as number) - (ranks[b] as number));
}

export const roundRobin = (variants: number[], size: number | 'all'): number[] =>
  size === 'all' || variants.length === 0
    ? variants
    : Array.from({ length: size }, (_, at) => variants[at % variants.length] as number);

export const attemptsIn = (cells: Cell[]): number => cells.reduce((all, { items }) => all + items.length, 0);

export function layoutHash(cells: Cell[]): string {
  const hash = createHash('sha256');
  for (const { arm, submission, instructions, stratum, items } of cells) {
    hash.update(jsonLine([arm, submission, instructions ?? null, stratum.params ?? null, items]));
  }
  return hash.digest('hex');
}
