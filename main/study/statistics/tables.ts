import { atLeast, atMost, hypergeometric, massAt, NEGLIGIBLE, normalTail, probability, zFor } from './distributions.ts';
import { bisect, type Estimate, type Interval, type PValues, sum } from './numeric.ts';
import type { Count } from './proportions.ts';

/** Rows are arms: the first has `a` events and `b` others, the second has `c` and `d`. */
export interface Table {
  a: number;
  b: number;
  c: number;
  d: number;
}

/** R's allowance for rounding, when it asks whether a table is as unlikely as the one seen. */
const TIE = 1 + 1e-7;

export function fisherExact({ a, b, c, d }: Table): PValues {
  const tables = hypergeometric(a + b, c + d, a + c);
  const seen = massAt(tables, a) * TIE;
  return {
    twoSided: probability(tables, (_, mass) => mass <= seen),
    less: atMost(tables, a),
    greater: atLeast(tables, a),
  };
}

const size = ({ a, b, c, d }: Table) => a + b + c + d;

/** The Mantel–Haenszel common odds ratio, with the Robins–Breslow–Greenland interval. NaN where R gives NaN. */
export function commonOddsRatio(tables: Table[], level = 0.95): Estimate {
  const terms = tables
    .filter((table) => size(table) > 0)
    .map((table) => {
      const { a, b, c, d } = table;
      const n = size(table);
      return { r: (a * d) / n, s: (b * c) / n, p: (a + d) / n, q: (b + c) / n };
    });
  const R = sum(terms, ({ r }) => r);
  const S = sum(terms, ({ s }) => s);
  const variance = sum(terms, ({ r, s, p, q }) => (p * r) / R ** 2 + (p * s + q * r) / (R * S) + (q * s) / S ** 2) / 2;
  const spread = Math.exp(zFor(level) * Math.sqrt(variance));
  return { estimate: R / S, low: R / S / spread, high: (R / S) * spread };
}

/**
 * The exact conditional interval of the odds ratio, as in R's `fisher.test`. It serves for several tables only where
 * the estimate is 0 or infinite: each table is then at its extreme, so the tail of their sum is a product.
 */
function exactInterval(tables: Table[], estimate: number, level: number): Interval {
  const isRare = (tail: typeof atMost, logOdds: number) =>
    tables.reduce(
      (chance, { a, b, c, d }) => chance * tail(hypergeometric(a + b, c + d, a + c, NEGLIGIBLE, Math.exp(logOdds)), a),
      1,
    ) <
    (1 - level) / 2;
  return {
    low: estimate === 0 ? 0 : Math.exp(bisect((logOdds) => !isRare(atLeast, logOdds), -50, 50, 50)),
    high: Number.isFinite(estimate) ? Math.exp(bisect((logOdds) => isRare(atMost, logOdds), -50, 50, 50)) : estimate,
  };
}

/** The Cochran–Mantel–Haenszel test, as R's `mantelhaen.test`. NaN where no stratum varies. */
export function cochranMantelHaenszel(tables: Table[]): { statistic: number; p: PValues } {
  const strata = tables.filter((table) => size(table) > 1);
  const excess = sum(strata, (t) => (t.a * t.d - t.b * t.c) / size(t));
  const variance = sum(
    strata,
    (t) => ((t.a + t.b) * (t.c + t.d) * (t.a + t.c) * (t.b + t.d)) / (size(t) ** 2 * (size(t) - 1)),
  );
  const correction = Math.abs(excess) >= 0.5 ? 0.5 : 0;
  const z = (Math.sign(excess) * (Math.abs(excess) - correction)) / Math.sqrt(variance);
  return {
    statistic: z * z,
    p: { twoSided: 2 * normalTail(Math.abs(z)), less: normalTail(-z), greater: normalTail(z) },
  };
}

export const tableOf = ([first, second]: [Count, Count]): Table => ({
  a: first.events,
  b: first.trials - first.events,
  c: second.events,
  d: second.trials - second.events,
});

export interface TableComparison {
  test: 'fisher' | 'cmh';
  p: PValues;
  oddsRatio: Estimate;
}

/** Fisher's test for one table, and Cochran–Mantel–Haenszel for several. Tables in which nothing varies give p = 1. */
export function compareTables(tables: Table[], level = 0.95): TableComparison {
  const [only, other] = tables;
  const oddsRatio = commonOddsRatio(tables, level);
  // An empty cell leaves the usual interval undefined, and that is just what a treatment that always works gives.
  if (!Number.isNaN(oddsRatio.estimate) && (!other || Number.isNaN(oddsRatio.low))) {
    Object.assign(oddsRatio, exactInterval(tables, oddsRatio.estimate, level));
  }
  if (only && !other) return { test: 'fisher', p: fisherExact(only), oddsRatio };
  const { p } = cochranMantelHaenszel(tables);
  return { test: 'cmh', p: Number.isNaN(p.twoSided) ? { twoSided: 1, less: 1, greater: 1 } : p, oddsRatio };
}
