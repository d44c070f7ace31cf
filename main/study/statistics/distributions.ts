import { bisect } from './numeric.ts';

/** P(Z > z) for a standard normal Z, to full relative precision however far out. */
export function normalTail(z: number): number {
  if (z < 0) return 1 - normalTail(-z);
  const density = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
  if (z >= 3) {
    // Laplace's continued fraction, where the series below would cancel.
    let fraction = z;
    for (let depth = 100; depth > 0; depth--) fraction = z + depth / fraction;
    return density / fraction;
  }
  let series = 0;
  for (let term = z, odd = 3; term > 1e-20; term *= (z * z) / odd, odd += 2) series += term;
  return 0.5 - density * series;
}

const quantiles = new Map<number, number>();

/** The z that leaves `tail` above it. */
export function normalQuantile(tail: number): number {
  const z = quantiles.get(tail) ?? bisect((value) => normalTail(value) < tail, -40, 40);
  if (quantiles.size < 100) quantiles.set(tail, z);
  return z;
}

/** The z of a two-sided interval at this confidence level. */
export const zFor = (level: number): number => normalQuantile((1 - level) / 2);

/** The probabilities of `first`, `first + 1` and so on. Values too unlikely to matter are left out. */
export interface Distribution {
  first: number;
  masses: Float64Array;
}

/** Where only sums near one are wanted, and not tiny p-values, tails may be cut off here. */
export const NEGLIGIBLE = 1e-18;
const TINIEST = 1e-305;

const add = (x: number, y: number) => x + y;

/**
 * Walks out from the mode by the ratio of neighbours, then scales to one. That needs no factorials, so it loses no
 * digits on large counts, and its work grows with the square root of the count.
 */
function fromRatios(mode: number, ratioToNext: (value: number) => number, cutoff: number): Distribution {
  const below: number[] = [];
  const above: number[] = [];
  for (let at = mode, mass = 1; mass > cutoff; mass *= ratioToNext(at++)) above.push(mass);
  for (let at = mode - 1, mass = 1 / ratioToNext(at); mass > cutoff; mass /= ratioToNext(--at)) below.push(mass);
  const masses = new Float64Array(below.reverse().concat(above));
  const total = below.reduce(add, 0) + above.reduce(add, 0);
  for (let at = 0; at < masses.length; at++) masses[at] = (masses[at] as number) / total;
  return { first: mode - below.length, masses };
}

export function binomial(trials: number, rate: number, cutoff = TINIEST): Distribution {
  if (rate <= 0 || rate >= 1) return { first: rate <= 0 ? 0 : trials, masses: Float64Array.of(1) };
  const mode = Math.min(trials, Math.floor((trials + 1) * rate));
  return fromRatios(mode, (k) => ((trials - k) * rate) / ((k + 1) * (1 - rate)), cutoff);
}

/** How many of `events` fall in the first of two groups of these sizes, where its odds are `odds` times the other's. */
export function hypergeometric(
  first: number,
  second: number,
  events: number,
  cutoff = TINIEST,
  odds = 1,
): Distribution {
  const ratioToNext = (k: number) => (odds * (first - k) * (events - k)) / ((k + 1) * (second - events + k + 1));
  let [mode, past] = [Math.max(0, events - second), Math.min(first, events)];
  while (mode < past) {
    const middle = Math.floor((mode + past) / 2);
    if (ratioToNext(middle) > 1) mode = middle + 1;
    else past = middle;
  }
  return fromRatios(mode, ratioToNext, cutoff);
}

export const massAt = ({ first, masses }: Distribution, value: number): number => masses[value - first] ?? 0;

export function expectation({ first, masses }: Distribution, of: (value: number, mass: number) => number): number {
  let total = 0;
  for (let at = 0; at < masses.length; at++) total += (masses[at] as number) * of(first + at, masses[at] as number);
  return total;
}

export const probability = (distribution: Distribution, holds: (value: number, mass: number) => boolean): number =>
  Math.min(
    1,
    expectation(distribution, (value, mass) => (holds(value, mass) ? 1 : 0)),
  );

export const atMost = (distribution: Distribution, bound: number) => probability(distribution, (k) => k <= bound);
export const atLeast = (distribution: Distribution, bound: number) => probability(distribution, (k) => k >= bound);
