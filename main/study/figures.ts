import type { Estimate } from './statistics/numeric.ts';
import type { Count } from './statistics/proportions.ts';

const digits = (value: number, places: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: places, signDisplay: 'negative' }).replace('-', '−');

/** "41.5%". Only all is "100%", and only none is "0%": nearer to them, more digits are given. */
export function percent(share: number): string {
  const nearest = Math.min(Math.abs(share), Math.abs(1 - share));
  return `${digits(share * 100, nearest > 1e-9 && nearest < 0.0005 ? Math.ceil(-Math.log10(nearest * 100)) : 1)}%`;
}

/** A difference of shares in percentage points: "+4.2", "−20". */
export const points = (difference: number): string =>
  `${difference >= 0.0005 ? '+' : ''}${digits(difference * 100, 1)}`;

export const span = ({ low, high }: { low: number; high: number }, show: (value: number) => string): string =>
  `${show(low)} to ${show(high)}`;

export const ratio = (value: number): string =>
  value === Number.POSITIVE_INFINITY ? '∞' : value.toLocaleString('en', { maximumSignificantDigits: 3 });

export const pValue = (p: number): string =>
  p < 0.0001 ? '< 0.0001' : p.toLocaleString('en', { maximumSignificantDigits: p < 0.1 && p > 0.045 ? 3 : 2 });

/** "−20 (−30 to −5)". A ratio has no value where nothing varies. */
export function withInterval(value: Estimate | undefined, show: (value: number) => string): string {
  if (!value || Number.isNaN(value.estimate)) return '–';
  return `${show(value.estimate)} (${span(value, show)})`;
}

/** "33 of 82 (40.2%)". */
export const outOf = ({ events, trials }: Count): string =>
  `${digits(events, 1)} of ${digits(trials, 0)} (${percent(events / trials)})`;

/** Money, in whatever unit designs report it. */
export const amountOf = (cost: number): string => cost.toLocaleString('en', { maximumSignificantDigits: 6 });
