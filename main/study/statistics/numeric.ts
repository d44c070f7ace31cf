export interface Interval {
  low: number;
  high: number;
}

export interface Estimate extends Interval {
  estimate: number;
}

/** The p-values of one test. `less` is for the claim that the first arm is below the second. */
export interface PValues {
  twoSided: number;
  less: number;
  greater: number;
}

export function sum<T>(values: Iterable<T>, of: (value: T) => number): number {
  let total = 0;
  for (const value of values) total += of(value);
  return total;
}

export const mean = (values: number[]): number => sum(values, Number) / values.length;

export const fromTails = (less: number, greater: number): PValues => ({
  twoSided: Math.min(1, 2 * less, 2 * greater),
  less: Math.min(1, less),
  greater: Math.min(1, greater),
});

/**
 * An approximate interval, made to agree with its test at the same level: it takes zero in unless the test rules
 * zero out, and then it stays on the estimate's side.
 */
export function agreeing({ estimate, low, high }: Estimate, { twoSided }: PValues, level = 0.95): Estimate {
  const side = twoSided <= 1 - level + 1e-12 ? Math.sign(estimate) : 0;
  return {
    estimate,
    low: side > 0 ? Math.max(low, 0) : Math.min(low, 0),
    high: side < 0 ? Math.min(high, 0) : Math.max(high, 0),
  };
}

/** The point from `low` to `high` at which `isPast` turns true. */
export function bisect(isPast: (value: number) => boolean, low: number, high: number, steps = 80): number {
  let [below, above] = [low, high];
  for (let step = 0; step < steps; step++) {
    const middle = (below + above) / 2;
    if (isPast(middle)) above = middle;
    else below = middle;
  }
  return (below + above) / 2;
}

/**
 * Sizes as whole numbers up to about `most`, in proportion. Fractions with a small common denominator keep their
 * ratios exactly. Others are rounded, which leaves a permutation test exact, since rounding ignores the arm.
 */
export function toGrid(sizes: number[], most: number): number[] {
  const distinct = [...new Set(sizes)];
  const finest = most / distinct.reduce((largest, size) => Math.max(largest, size), 1e-3);
  const fits = (scale: number) => distinct.every((size) => Math.abs(size * scale - Math.round(size * scale)) < 1e-7);
  let scale = 1;
  while (scale < finest && !fits(scale)) scale++;
  return sizes.map((size) => Math.round(size * Math.min(scale, finest)));
}
