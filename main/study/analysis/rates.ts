import { unitOf } from '../layout.ts';
import { type Measure, readingOf } from '../measures.ts';
import type { Observations, ObservedCell } from '../observations.ts';
import type { Estimate } from '../statistics/numeric.ts';
import { type Count, clusteredRate, totalOf } from '../statistics/proportions.ts';

export type Rate = Count & Estimate;

export const rateOver = (clusters: Count[], level?: number): Rate => ({
  ...totalOf(clusters),
  ...clusteredRate(clusters, level),
});

export type Clusters = Map<string | number, Count>;

/** Adds up the readings that `counted` gives a value, for each designer or for each variant. */
export function clustersOf(
  observations: Observations,
  cells: ObservedCell[],
  by: 'designer' | 'variant',
  measure: Measure,
  counted: (reading: number | 'unknown') => number | undefined,
): Clusters {
  const clusters: Clusters = new Map();
  for (const { cell, position, item, seen } of observations.attempts(cells)) {
    const reading = readingOf(measure, item, seen);
    const value = reading === undefined ? undefined : counted(reading);
    if (value === undefined) continue;
    const key = by === 'designer' ? cell.submission : unitOf(item, cell.items[position] as number);
    const { events = 0, trials = 0 } = clusters.get(key) ?? {};
    clusters.set(key, { events: events + value, trials: trials + 1 });
  }
  return clusters;
}

/** One arm's rate as it was seen, with voids left out. A cluster is a variant or, in a group, a designer. */
export function observedRate(observations: Observations, cells: ObservedCell[], measure: Measure): Rate | undefined {
  const by = new Set(cells.map(({ submission }) => submission)).size > 1 ? 'designer' : 'variant';
  const clusters = clustersOf(observations, cells, by, measure, (reading) =>
    reading === 'unknown' ? undefined : reading,
  );
  return clusters.size === 0 ? undefined : rateOver([...clusters.values()]);
}
