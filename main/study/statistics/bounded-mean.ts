// Gaffke's bound on the mean of bounded values. It assumes no shape, so it holds its level where events are rare.
import { bisect, type Interval, sum } from './numeric.ts';

/** `times` independent units that each have this value, from −1 to 1, and this weight. */
export interface Alike {
  value: number;
  weight: number;
  times: number;
}

const STEP = 1 / 32;
/** This many standard deviations out, a tail is below any alpha that a plan may have. */
const FAR = 20;

/** The chance that independent exponential draws, `times` of each `size`, add up to more than zero: Imhof's integral. */
function chanceOfPositive(terms: { size: number; times: number }[]): number {
  const spread = Math.sqrt(sum(terms, ({ size, times }) => times * size * size));
  const z = sum(terms, ({ size, times }) => times * size) / spread;
  if (Math.abs(z) > FAR) return Number(z > 0);
  // Over u, with t = sinh(u), the integrand is even and smooth, so equal steps give nearly every digit.
  let area = z / 2;
  for (let u = STEP, height = 1; height > 1e-12; u += STEP) {
    const t = Math.sinh(u) / spread;
    height = Math.exp(-sum(terms, ({ size, times }) => times * Math.log1p((size * t) ** 2)) / 2);
    area += (height * Math.sin(sum(terms, ({ size, times }) => times * Math.atan(size * t)))) / Math.tanh(u);
  }
  return 0.5 + (area * STEP) / Math.PI;
}

/** A quantile of the mean under random (Dirichlet) weights, with one more unit that is as bad as any could be. */
function upperBound(units: Alike[], tail: number): number {
  const worst = { value: 1, weight: units.reduce((most, { weight }) => Math.max(most, weight), 0), times: 1 };
  const chanceAbove = (mean: number) =>
    chanceOfPositive([...units, worst].map(({ value, weight, times }) => ({ size: weight * (value - mean), times })));
  return bisect((mean) => chanceAbove(mean) < tail, -1, 1, 30);
}

/** For the units' weighted mean. On values of 0 and 1, its upper end is Clopper and Pearson's. */
export function boundedMean(units: Alike[], level: number): Interval {
  const alike = Map.groupBy(units, ({ value, weight }) => `${value.toFixed(12)}/${weight}`).values();
  const merged = Array.from(alike, (same) => ({ ...(same[0] as Alike), times: sum(same, ({ times }) => times) }));
  const mirrored = merged.map((unit) => ({ ...unit, value: -unit.value }));
  const tail = (1 - level) / 2;
  return { low: -upperBound(mirrored, tail), high: upperBound(merged, tail) };
}
