import type { PassRates, RepeatCounts } from '../../custody/results.ts';

/** Shares of all attempts at tasks, void ones included. A pass on the second attempt counts half towards AUC@2. */
export function passRates({ total, passedFirst, passedSecond }: NonNullable<RepeatCounts['tasks']>): PassRates {
  const passAt1 = passedFirst / total;
  if (passedSecond === undefined) return { passAt1 };
  return { passAt1, passAt2: (passedFirst + passedSecond) / total, auc2: (passedFirst + passedSecond / 2) / total };
}

export function describePassRates({ passAt1, passAt2, auc2 }: PassRates): string {
  return Object.entries({ 'pass@1': passAt1, 'pass@2': passAt2, 'AUC@2': auc2 })
    .flatMap(([name, share]) => (share === undefined ? [] : `${name} ${(100 * share).toFixed(1)}%`))
    .join(', ');
}
