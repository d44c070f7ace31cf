import { atLeast, atMost, binomial, NEGLIGIBLE, zFor } from './distributions.ts';
import { bisect, type Estimate, sum } from './numeric.ts';

export interface Count {
  events: number;
  trials: number;
}

export function wilson({ events, trials }: Count, level = 0.95): Estimate {
  const z = zFor(level);
  const reach = z * Math.sqrt((events * (trials - events)) / trials + (z * z) / 4);
  const bound = (sign: number) => (events + (z * z) / 2 + sign * reach) / (trials + z * z);
  return { estimate: events / trials, low: events <= 0 ? 0 : bound(-1), high: events >= trials ? 1 : bound(1) };
}

export function clopperPearson({ events, trials }: Count, level = 0.95): Estimate {
  const tail = (1 - level) / 2;
  const at = (rate: number) => binomial(trials, rate, NEGLIGIBLE);
  return {
    estimate: events / trials,
    low: events === 0 ? 0 : bisect((rate) => atLeast(at(rate), events) > tail, 0, 1),
    high: events === trials ? 1 : bisect((rate) => atMost(at(rate), events) < tail, 0, 1),
  };
}

/** The first rate less the second, for independent arms: Newcombe's method 10. At 0.9, each end is a 95% bound. */
export const newcombe = (first: Count, second: Count, level = 0.95): Estimate =>
  rateDifference(wilson(first, level), wilson(second, level));

/** The interval of a difference, from those of two independent rates. */
export function rateDifference(x: Estimate, y: Estimate): Estimate {
  const estimate = x.estimate - y.estimate;
  return {
    estimate,
    low: estimate - Math.hypot(x.estimate - x.low, y.high - y.estimate),
    high: estimate + Math.hypot(x.high - x.estimate, y.estimate - y.low),
  };
}

export const totalOf = (counts: Count[]): Count => ({
  events: sum(counts, ({ events }) => events),
  trials: sum(counts, ({ trials }) => trials),
});

/** The mean of all values, with a standard error (CR1) that respects their clusters. Each cluster gives its sum and size. */
export function clusteredMean(clusters: Count[]): { mean: number; error: number } {
  const total = totalOf(clusters);
  const mean = total.events / total.trials;
  const plain = Math.sqrt(sum(clusters, ({ events, trials }) => (events - trials * mean) ** 2)) / total.trials;
  return { mean, error: plain * Math.sqrt(clusters.length / (clusters.length - 1)) };
}

/**
 * A rate over values from 0 to 1 that come in clusters: Wilson's interval on the number of independent trials that
 * the clusters are worth, which lies between the number of clusters and the number of values.
 */
export function clusteredRate(clusters: Count[], level = 0.95): Estimate {
  const { mean, error } = clusteredMean(clusters);
  const worth = (mean * (1 - mean)) / error ** 2;
  const trials = Math.min(totalOf(clusters).trials, Math.max(clusters.length, Number.isNaN(worth) ? 0 : worth));
  return wilson({ events: mean * trials, trials }, level);
}

/**
 * 1 − first / second. The ratio's interval is built from the two rates' own (Donner and Zou's MOVER), so it holds
 * where a rate is zero. There is none when the second rate is zero.
 */
export function relativeReduction(first: Estimate, second: Estimate, correlation = 0): Estimate | undefined {
  if (!(second.estimate > 0)) return undefined;
  const [x, y] = [first.estimate, second.estimate];
  const bound = (xEnd: number, yEnd: number, sign: number) => {
    const cross = x * y - correlation * Math.abs((x - xEnd) * (y - yEnd));
    const [top, bottom] = [xEnd * (2 * x - xEnd), yEnd * (2 * y - yEnd)];
    const root = Math.sqrt(Math.max(0, cross * cross - top * bottom));
    return sign > 0 ? (cross + root) / bottom : top / (cross + root) || 0;
  };
  return {
    estimate: 1 - x / y,
    low: 1 - bound(first.high, second.low, 1),
    high: 1 - bound(first.low, second.high, -1),
  };
}
