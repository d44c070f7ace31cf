import { atLeast, atMost, binomial, type Distribution, expectation, NEGLIGIBLE } from './distributions.ts';
import { bisect, fromTails, type PValues, sum, toGrid } from './numeric.ts';

/** The exact test on the units where only the first arm has the event, and those where only the second has. */
export function mcnemarExact(firstOnly: number, secondOnly: number): PValues {
  const splits = binomial(firstOnly + secondOnly, 0.5);
  return fromTails(atMost(splits, firstOnly), atLeast(splits, firstOnly));
}

/** The distribution of `total + size × count`. */
function addMultiples(total: Distribution, size: number, count: Distribution): Distribution {
  const masses = new Float64Array(total.masses.length + size * (count.masses.length - 1));
  for (const [step, chance] of count.masses.entries()) {
    for (let from = 0, to = step * size; from < total.masses.length; from++, to++) {
      masses[to] = (masses[to] as number) + chance * (total.masses[from] as number);
    }
  }
  const matters = (mass: number) => mass > NEGLIGIBLE ** 1.5;
  const start = masses.findIndex(matters);
  return {
    first: total.first + size * count.first + start,
    masses: masses.subarray(start, masses.findLastIndex(matters) + 1),
  };
}

/**
 * The chance that the sizes picked by fair coins add up to `bound` or more. The coins are first weighted so that
 * `bound` is the typical sum, and the weights are then divided out. So a far tail keeps its digits, and only the
 * narrow middle of each distribution is ever worked out.
 */
function upperTail(counts: Map<number, number>, bound: number): number {
  const chance = (tilt: number, size: number) => 1 / (1 + Math.exp(-tilt * size));
  const tilt = bisect((t) => sum(counts, ([size, n]) => size * n * chance(t, size)) >= bound - 0.5, 0, 40, 50);
  let total: Distribution = { first: 0, masses: Float64Array.of(1) };
  for (const [size, n] of [...counts].sort(([x], [y]) => x - y)) {
    total = addMultiples(total, size, binomial(n, chance(tilt, size), NEGLIGIBLE));
  }
  const logWeight = sum(counts, ([size, n]) => n * (tilt * size - Math.log(2 * chance(tilt, size)))) - tilt * bound;
  return Math.exp(logWeight) * expectation(total, (value) => (value < bound ? 0 : Math.exp(tilt * (bound - value))));
}

/** The exact test that each difference was as likely to have had the other sign. On −1, 0 and 1 it is McNemar's. */
export function signFlipTest(differences: number[]): PValues {
  const moved = differences.filter((difference) => Math.abs(difference) > 1e-12);
  // The work grows with the units and the square of the grid.
  const sizes = toGrid(moved.map(Math.abs), Math.max(12, Math.floor(5000 / Math.sqrt(moved.length + 1))));
  const counts = new Map<number, number>();
  let [up, down] = [0, 0];
  for (const [at, size] of sizes.entries()) {
    if (size > 0) counts.set(size, (counts.get(size) ?? 0) + 1);
    if ((moved[at] as number) > 0) up += size;
    else down += size;
  }
  const [only = 1] = counts.keys();
  if (counts.size <= 1) return mcnemarExact(up / only, down / only);
  return fromTails(upperTail(counts, down), upperTail(counts, up));
}
