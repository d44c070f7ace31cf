import {
  atMost,
  binomial,
  type Distribution,
  expectation,
  hypergeometric,
  massAt,
  NEGLIGIBLE,
  normalQuantile,
} from './distributions.ts';

export interface PowerQuestion {
  /** The two arms' true rates. */
  from: number;
  to: number;
  alpha: number;
  sides: 1 | 2;
  test: 'fisher' | 'paired';
  /** For the paired test: how the arms' results on one variant go together. */
  correlation?: number;
}

export const LARGEST_SIZE = 200_000;

/** The usual normal approximation for each arm, not yet rounded up: R's `power.prop.test`. */
export function approximateSize({ from, to, alpha, sides }: PowerQuestion, power: number): number {
  const pooled = Math.sqrt((from + to) * (1 - (from + to) / 2));
  const apart = Math.sqrt(from * (1 - from) + to * (1 - to));
  return ((normalQuantile(alpha / sides) * pooled + normalQuantile(1 - power) * apart) / (from - to)) ** 2;
}

/** The largest value whose lower tail is within `tail`. Both tests are symmetric when the arms are of one size. */
function criticalValue({ first, masses }: Distribution, tail: number): number {
  let below = 0;
  for (const [at, mass] of masses.entries()) {
    below += mass;
    if (below > tail * (1 + 1e-12)) return first + at - 1;
  }
  return first + masses.length;
}

function fisherPower(size: number, lower: number, higher: number, tail: number): number {
  const [low, high] = [binomial(size, lower, NEGLIGIBLE), binomial(size, higher, NEGLIGIBLE)];
  const fewest = low.first + high.first;
  let power = 0;
  for (let events = fewest; events < fewest + low.masses.length + high.masses.length - 1; events++) {
    const critical = criticalValue(hypergeometric(size, size, events, NEGLIGIBLE), tail);
    power += expectation(low, (inLow) => (inLow <= critical ? massAt(high, events - inLow) : 0));
  }
  return power;
}

/** The chance that both arms have the event on one variant, kept to what the two rates allow. */
function chanceOfBoth(x: number, y: number, correlation: number): number {
  return Math.min(x, y, x * y + correlation * Math.sqrt(x * (1 - x) * y * (1 - y)));
}

function mcnemarPower(size: number, lower: number, higher: number, tail: number, correlation: number): number {
  const both = chanceOfBoth(lower, higher, correlation);
  const disagree = lower + higher - 2 * both;
  return expectation(binomial(size, disagree, NEGLIGIBLE), (count) =>
    atMost(
      binomial(count, (lower - both) / disagree, NEGLIGIBLE),
      criticalValue(binomial(count, 0.5, NEGLIGIBLE), tail),
    ),
  );
}

/** The chance that the test finds the effect, in its true direction, with `size` variants in each arm. */
export function exactPower({ from, to, alpha, sides, test, correlation = 0 }: PowerQuestion, size: number): number {
  const [lower, higher] = [Math.min(from, to), Math.max(from, to)];
  return test === 'fisher'
    ? fisherPower(size, lower, higher, alpha / sides)
    : mcnemarPower(size, lower, higher, alpha / sides, correlation);
}

/** The smallest size with this exact power, or `undefined` past `LARGEST_SIZE`. */
export function exactSize(question: PowerQuestion, power: number): number | undefined {
  const at = (size: number) => ({ size, spare: exactPower(question, size) - power });
  const guess = Math.ceil(approximateSize(question, power));
  if (!(guess <= LARGEST_SIZE)) return undefined;
  let [low, high] = [{ size: 0, spare: -power }, at(guess)];
  while (high.spare < 0) {
    if (high.size === LARGEST_SIZE) return undefined;
    [low, high] = [high, at(Math.min(LARGEST_SIZE, Math.ceil(high.size * 1.05) + 2))];
  }
  // Power is nearly a straight line here, so interpolating needs far fewer of these long sums than halving would.
  while (high.size - low.size > 1) {
    const step = Math.ceil(((high.size - low.size) * low.spare) / (low.spare - high.spare));
    const middle = at(Math.min(high.size - 1, low.size + step));
    if (middle.spare >= 0) high = middle;
    else low = middle;
  }
  // It rises in a sawtooth, so a smaller size can reach it too. The teeth are tiny at large sizes.
  for (let size = high.size - 2; size > 0 && size < 1000 && size >= high.size - 12; size--) {
    const smaller = at(size);
    if (smaller.spare >= 0) high = smaller;
  }
  return high.size;
}
