import { agreeing, bisect, type Estimate, fromTails, mean, type PValues, sum, toGrid } from './numeric.ts';

export interface GroupComparison {
  /** The first group's mean less the second's. Groups too small to rule any value out give −1 to 1. */
  difference: Estimate;
  p: PValues;
  /** The one-sided p if every score of one group beat every score of the other. The two-sided one is twice this. */
  smallestP: number;
}

/** How many ways there are to pick `picks` of the values, for each sum. */
function subsetSums(values: number[], picks: number): Float64Array {
  const width = picks * Math.max(...values) + 1;
  const ways = Array.from({ length: picks + 1 }, () => new Float64Array(width));
  (ways[0] as Float64Array)[0] = 1;
  for (const value of values) {
    for (let picked = picks; picked > 0; picked--) {
      const [to, from] = [ways[picked], ways[picked - 1]] as [Float64Array, Float64Array];
      for (let total = value; total < width; total++)
        to[total] = (to[total] as number) + (from[total - value] as number);
    }
  }
  return ways[picks] as Float64Array;
}

function permutationTest(first: number[], second: number[]): PValues {
  const all = [...first, ...second];
  const least = Math.min(...all);
  const values = toGrid(
    all.map((score) => score - least),
    Math.min(4000, Math.ceil(1e7 / (all.length * first.length ** 2))),
  );
  const seen = sum(values.slice(0, first.length), Number);
  const ways = subsetSums(values, first.length);
  const share = (part: Float64Array) => sum(part, Number) / sum(ways, Number);
  return fromTails(share(ways.subarray(0, seen + 1)), share(ways.subarray(seen)));
}

export function smallestPermutationP(first: number, second: number): number {
  let p = 1;
  for (let picked = 1; picked <= first; picked++) p *= picked / (second + picked);
  return p;
}

/** The exact permutation test on scores from 0 to 1. Its interval holds the shifts that it would not reject. */
export function compareGroups(first: number[], second: number[], level = 0.95): GroupComparison {
  const estimate = mean(first) - mean(second);
  const tail = (1 - level) / 2 + 1e-12;
  const shifted = (shift: number) =>
    permutationTest(
      first.map((score) => score - shift),
      second,
    );
  const smallestP = smallestPermutationP(first.length, second.length);
  const bounded = smallestP <= tail;
  const low = bounded ? bisect((shift) => shifted(shift).greater > tail, -1, estimate, 14) : -1;
  const high = bounded ? bisect((shift) => shifted(shift).less <= tail, estimate, 1, 14) : 1;
  const p = shifted(0);
  return { difference: agreeing({ estimate, low, high }, p, level), p, smallestP };
}
