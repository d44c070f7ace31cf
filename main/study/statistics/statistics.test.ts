import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import reference from '../../../fixtures/stats-reference.json' with { type: 'json' };
import { boundedMean } from './bounded-mean.ts';
import { atMost, binomial, expectation, probability } from './distributions.ts';
import { holm } from './holm.ts';
import { comparePaired, pairedDifference } from './paired.ts';
import { compareGroups } from './permutation.ts';
import { approximateSize, exactPower, exactSize } from './power.ts';
import { clopperPearson, clusteredMean, clusteredRate, newcombe, relativeReduction, wilson } from './proportions.ts';
import { mcnemarExact, signFlipTest } from './sign-flip.ts';
import { cochranMantelHaenszel, commonOddsRatio, compareTables, fisherExact } from './tables.ts';

/** Every number in `actual` is within a relative 1e-9 of the one at the same place in `expected`. */
function agrees(actual, expected) {
  if (typeof actual === 'object') {
    for (const key of Object.keys(actual)) agrees(actual[key], expected[key]);
  } else if (typeof expected === 'string') expect(actual).toBe(Number(expected.replace('Inf', 'Infinity')));
  else expect(Math.abs(actual - expected)).toBeLessThanOrEqual(1e-9 * Math.abs(expected));
}

const pValues = ({ twoSided, less, greater }) => ({ p_two_sided: twoSided, p_less: less, p_greater: greater });
const ends = ({ low, high }) => ({ lower: low, upper: high });

const total = (values) => values.reduce((all, value) => all + value, 0);
const asCount = (values) => ({ events: total(values), trials: values.length });

const OURS = {
  fisher_exact: (table) => pValues(fisherExact(table)),
  mcnemar_exact: ({ b, c }) => pValues(mcnemarExact(b, c)),
  cmh({ strata }) {
    const ratio = commonOddsRatio(strata);
    const { statistic, p } = cochranMantelHaenszel(strata);
    return { corrected: { statistic, p: p.twoSided, odds_ratio: ratio.estimate, ci95: ends(ratio) } };
  },
  holm: ({ p }) => ({ adjusted: holm(p) }),
  proportion_intervals: ({ x, n, conf_level }) => ({
    wilson: ends(wilson({ events: x, trials: n }, conf_level)),
    clopper_pearson: ends(clopperPearson({ events: x, trials: n }, conf_level)),
  }),
  newcombe({ x1, n1, x2, n2 }) {
    const at = (level) => newcombe({ events: x1, trials: n1 }, { events: x2, trials: n2 }, level);
    return {
      difference: at(0.95).estimate,
      two_sided_95: ends(at(0.95)),
      one_sided_95: { lower_bound: at(0.9).low, upper_bound: at(0.9).high },
    };
  },
  power_prop_test({ p1, p2, power, sig_level, alternative }) {
    const n = approximateSize(
      { from: p1, to: p2, alpha: sig_level, sides: alternative === 'one.sided' ? 1 : 2 },
      power,
    );
    return { n, n_ceiling: Math.ceil(n) };
  },
  clustered_se({ clusters }) {
    const { mean, error } = clusteredMean(clusters.map(asCount));
    const naive = clusteredMean(clusters.flat().map((value) => asCount([value]))).error;
    return { mean, se_naive: naive, se_cr1: error };
  },
};

describe.each(Object.keys(reference).filter((section) => section !== 'meta'))('%s agrees with R', (section) => {
  test.each(reference[section].cases)('$id', ({ input, output }) => agrees(OURS[section](input), output));
});

const seeded = { seed: 7, numRuns: 60 };
const times = (count, value) => Array(count).fill(value);
const tails = (sums, seen) => ({
  less: sums.filter((sum) => sum <= seen).length / sums.length,
  greater: sums.filter((sum) => sum >= seen).length / sums.length,
});

describe('the paired test', () => {
  test('matches a count of every flip of the signs', () => {
    const twelfths = fc.array(fc.integer({ min: -12, max: 12 }), { maxLength: 11 });
    const property = fc.property(twelfths, (values) => {
      const sums = values.reduce((all, value) => all.flatMap((sum) => [sum + value, sum - value]), [0]);
      agrees(tails(sums, total(values)), signFlipTest(values.map((value) => value / 12)));
    });
    fc.assert(property, seeded);
  });

  test('keeps its digits far out in the tail of a large study', () => {
    const differences = [times(6000, 1), times(4000, -1), times(5500, 0.5), times(4500, -0.5)].flat();
    const halves = binomial(10_000, 0.5);
    let expected = 0;
    for (const [at, mass] of halves.masses.entries()) {
      expected += mass * probability(halves, (small) => 2 * (halves.first + at) + small >= 17_500);
    }
    expect(expected).toBeLessThan(1e-100);
    agrees(signFlipTest(differences).greater, expected);
  });

  test('repeats that agree add no evidence', () => {
    const units = [...times(5, { first: 1, second: 0 }), ...times(20, { first: 1, second: 1 })];
    const once = comparePaired(units);
    expect(once).toMatchObject({ units: 25, firstAhead: 5, secondAhead: 0, p: { twoSided: 0.0625 } });
    agrees(comparePaired(units.map((unit) => ({ ...unit, weight: 30 }))), once);
  });

  test("the interval's ends are where the score statistic is ±1.96", () => {
    const [b, c, n] = [12, 3, 60];
    const units = [
      times(b, { first: 1, second: 0 }),
      times(c, { first: 0, second: 1 }),
      times(n - b - c, { first: 0, second: 0 }),
    ];
    const { low, high } = pairedDifference(units.flat());
    const score = (shift) => {
      const likelihood = (q) => b * Math.log(q + shift) + c * Math.log(q) + (n - b - c) * Math.log(1 - 2 * q - shift);
      const grid = Array.from({ length: 30_000 }, (_, at) => (at + 1) / 100_000);
      const q = grid.reduce((best, each) => (likelihood(each) > likelihood(best) ? each : best));
      return (b - c - n * shift) / Math.sqrt(n * (2 * q + shift * (1 - shift)));
    };
    expect(score(low)).toBeCloseTo(1.96, 3);
    expect(score(high)).toBeCloseTo(-1.96, 3);
  });

  test('arms that never differ still get an interval of some width', () => {
    const { low, high } = pairedDifference(times(25, { first: 1, second: 1 }));
    expect([low, high]).toEqual([expect.closeTo(-0.1332, 4), expect.closeTo(0.1332, 4)]);
  });
});

describe('the permutation test', () => {
  test('matches a count of every split', () => {
    const group = fc.array(fc.integer({ min: 0, max: 25 }), { minLength: 1, maxLength: 4 });
    const picks = (values, count) =>
      count === 0
        ? [0]
        : values.flatMap((value, at) => picks(values.slice(at + 1), count - 1).map((sum) => sum + value));
    const property = fc.property(group, group, (first, second) => {
      const { p } = compareGroups(...[first, second].map((scores) => scores.map((score) => score / 25)));
      agrees(tails(picks([...first, ...second], first.length), total(first)), p);
    });
    fc.assert(property, seeded);
  });

  test('three against three can reach 1 in 20, and rules no difference out', () => {
    const { p, smallestP, difference } = compareGroups([0.9, 0.8, 0.7], [0.3, 0.2, 0.1]);
    agrees([p.greater, smallestP, difference.low, difference.high], [0.05, 0.05, -1, 1]);
  });

  test('four against four gives the interval from the nearest scores to the farthest', () => {
    const { difference } = compareGroups([0.9, 0.8, 0.7, 0.6], [0.4, 0.3, 0.2, 0.1]);
    expect(difference).toEqual({
      estimate: expect.closeTo(0.5),
      low: expect.closeTo(0.2, 3),
      high: expect.closeTo(0.8, 3),
    });
  });
});

describe('exact power', () => {
  const question = { from: 0.4, to: 0.2, alpha: 0.05, sides: 2, test: 'fisher' };

  test('two-sided Fisher has 75.9% at 82, and needs 90', () => {
    expect(exactPower(question, 82)).toBeCloseTo(0.759, 3);
    expect(exactSize(question, 0.8)).toBe(90);
  });

  test('the paired power is the chance of every table that McNemar rejects', () => {
    const [onlyFrom, onlyTo] = [0.4 * 0.8, 0.6 * 0.2];
    let expected = 0;
    for (const [b, mass] of binomial(40, onlyFrom).masses.entries()) {
      expected +=
        mass *
        probability(binomial(40 - b, onlyTo / (1 - onlyFrom)), (c) => c < b && mcnemarExact(b, c).twoSided <= 0.05);
    }
    agrees(exactPower({ ...question, test: 'paired' }, 40), expected);
  });
});

// From fisher.test and mantelhaen.test(exact = TRUE), whose root finder stops at about four digits.
test.each([
  [[{ a: 10, b: 50, c: 20, d: 40 }], 0.15027, 1.02309],
  [[{ a: 0, b: 82, c: 33, d: 49 }], 0, 0.07598],
  [
    [
      { a: 0, b: 20, c: 5, d: 15 },
      { a: 0, b: 10, c: 3, d: 7 },
    ],
    0,
    0.50672,
  ],
])('one table, or an empty cell, gets the exact interval of the odds ratio: %j', (tables, low, high) => {
  expect(compareTables(tables).oddsRatio).toMatchObject({ low: expect.closeTo(low, 3), high: expect.closeTo(high, 3) });
});

test('copies within a cluster do not narrow a rate', () => {
  const values = [...times(8, 1), ...times(12, 0)];
  agrees(clusteredRate(values.map((value) => asCount(times(10, value)))), wilson({ events: 8, trials: 20 }));
});

test('a relative reduction has an interval, also where the first rate is zero', () => {
  const [first, second] = [
    { events: 16, trials: 82 },
    { events: 33, trials: 82 },
  ];
  const { estimate, low, high } = relativeReduction(wilson(first), wilson(second));
  expect(estimate).toBeCloseTo(17 / 33);
  // At each end, the difference between the first rate and that multiple of the second has an interval ending at 0.
  const [x, y] = [wilson(first), wilson(second)];
  const [most, least] = [1 - low, 1 - high];
  agrees(most * y.estimate - x.estimate, Math.hypot(x.high - x.estimate, most * (y.estimate - y.low)));
  agrees(x.estimate - least * y.estimate, Math.hypot(x.estimate - x.low, least * (y.high - y.estimate)));
  expect(relativeReduction(wilson({ events: 0, trials: 82 }), y)).toMatchObject({ estimate: 1, high: 1 });
  expect(relativeReduction(x, wilson({ events: 0, trials: 82 }))).toBeUndefined();
});

describe('the bound of a margin', () => {
  const bound = (worse, better, size) =>
    boundedMean(
      [worse, size - worse - better, better].map((times, at) => ({ value: 1 - at, weight: 1, times })),
      0.9,
    ).high;

  test.each([
    [0, 1],
    [3, 40],
    [500, 100_000],
  ])('is Clopper and Pearson’s on %i of %i', (events, trials) => {
    expect(bound(events, 0, trials)).toBeCloseTo(clopperPearson({ events, trials }, 0.9).high, 8);
  });

  test('is below zero just where McNemar’s test rejects', () => {
    expect([mcnemarExact(1, 7).less < 0.05, mcnemarExact(1, 6).less < 0.05]).toEqual([true, false]);
    expect([bound(1, 7, 30) < 0, bound(1, 6, 30) < 0]).toEqual([true, false]);
  });

  test.each([52, 93])('lets harm at the margin pass in at most 5 of 100 studies of %i units', (size) => {
    const passes = (better, rate) => {
      let most = -1;
      while (bound(most + 1, better, size) <= 0.05) most++;
      return atMost(binomial(size - better, (rate + 0.05) / (1 - rate)), most);
    };
    for (const rate of [0, 0.01, 0.05]) {
      expect(expectation(binomial(size, rate, 1e-5), (better) => passes(better, rate))).toBeLessThan(0.05);
    }
  });
});
