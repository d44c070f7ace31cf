import { count } from '../../base/text.ts';
import type { Calculation } from '../../study/calculator.ts';
import { type Comparison, MOST_NAMED } from '../../study/compare.ts';
import { outOf, percent, pValue, ratio, withInterval } from '../../study/figures.ts';
import { LARGEST_SIZE } from '../../study/statistics/power.ts';
import * as doc from '../document/model.ts';

export const TEST_NAMES = {
  fisher: "Fisher's exact test",
  cmh: 'the Cochran–Mantel–Haenszel test',
  paired: 'the paired exact test',
  permutation: 'the exact permutation test over designers',
};

export const sidedness = (sides: 1 | 2): string => (sides === 1 ? 'one-sided' : 'two-sided');

const MOST_PLOTTED = 40;

export function comparisonBlocks({ measure, arms, strata, pooled, leftOut, notes }: Comparison): doc.Block[] {
  const oddsRatio = withInterval({ ...pooled, estimate: pooled.oddsRatio }, ratio);
  const p = pValue(pooled.p);
  const lonely = leftOut.oneArmStrata;
  return doc.flatten([
    doc.callout(
      'neutral',
      `${arms[0]} against ${arms[1]} on ${measure}: `,
      { strong: `odds ratio ${oddsRatio}` },
      `, p ${p.startsWith('<') ? p : `= ${p}`} by ${TEST_NAMES[pooled.test]}.`,
    ),
    strata.length <= MOST_PLOTTED &&
      doc.estimatePlot(
        `${arms[0]} less ${arms[1]}`,
        'points',
        strata.map(({ name, difference }) => ({ label: name, ...difference })),
      ),
    doc.table(
      ['Stratum', `Arm ${arms[0]}`, `Arm ${arms[1]}`, 'Odds ratio', "Fisher's p"],
      strata.map((each) => [each.name, ...each.rates.map(outOf), withInterval(each.oddsRatio, ratio), pValue(each.p)]),
    ),
    doc.list(
      [
        'Intervals are 95% and p-values two-sided. Every row is taken as independent.',
        leftOut.blankRows > 0 && `Left out: ${count(leftOut.blankRows, 'row')} with no value for ${measure}.`,
        leftOut.otherRows > 0 &&
          `Left out: ${count(leftOut.otherRows, 'row')} of other arms (${leftOut.otherArms.join(', ')}).`,
        lonely.length > 0 &&
          `Left out: ${count(lonely.length, 'stratum', 'strata')} with one arm only (${lonely.slice(0, MOST_NAMED).join(', ')}).`,
        ...notes,
      ].filter((note) => note !== false),
    ),
  ]);
}

export function calculationBlocks(calculation: Calculation): doc.Block[] {
  const { from, to, power, test, sides, alpha, approximate, exact, planned } = calculation;
  const rows = [
    ['The usual approximation', approximate],
    [`The smallest with ${percent(power)} exact power`, exact],
    ['Your size', planned],
  ] as const;
  return [
    doc.callout(
      'neutral',
      `To find a change from ${percent(from)} to ${percent(to)} with ${percent(power)} power, each arm needs `,
      { strong: exact ? count(exact.size, 'variant') : `over ${count(LARGEST_SIZE, 'variant')}` },
      `, by ${TEST_NAMES[test]}, ${sidedness(sides)} at ${+alpha.toPrecision(3)}.`,
    ),
    doc.table(
      ['Size', 'For each arm', 'Exact power'],
      rows.flatMap(([label, row]) =>
        row ? [[label, row.size, row.power === undefined ? '–' : percent(row.power)]] : [],
      ),
    ),
  ];
}
