import { percent, points, span } from '../../study/figures.ts';
import type { Estimate } from '../../study/statistics/numeric.ts';

/** `mark` is a value to compare the estimate with, such as a margin. */
type Marked = Estimate & { mark?: number };

/** Estimates with their intervals, laid out once for every renderer. Each `at` is a share of the axis's length. */
export interface EstimatePlot {
  type: 'estimates';
  caption: string;
  /** Shares of one read as a percentage, or as a difference in points with a line at zero. */
  unit: 'percent' | 'points';
  ticks: { at: number; label: string; zero: boolean }[];
  rows: { label: string; value: string; interval: string; at: Marked }[];
}

/** Round values that cover every interval and mark, and zero. */
function ticksOver(rows: Marked[]): number[] {
  const least = rows.reduce((value, { low, mark = 0 }) => Math.min(value, low, mark), -0.01);
  const most = rows.reduce((value, { high, mark = 0 }) => Math.max(value, high, mark), 0.01);
  const step = [0.01, 0.02, 0.05, 0.1, 0.2].find((size) => (most - least) / size <= 5) ?? 0.5;
  const first = Math.floor(least / step);
  return Array.from({ length: Math.ceil(most / step) - first + 1 }, (_, index) => (first + index) * step);
}

export function estimatePlot(
  caption: string,
  unit: EstimatePlot['unit'],
  rows: (Marked & { label: string })[],
): EstimatePlot {
  const show = { percent, points }[unit];
  const ticks = unit === 'percent' ? [0, 0.25, 0.5, 0.75, 1] : ticksOver(rows);
  const [from, to] = [Math.min(...ticks), Math.max(...ticks)];
  const at = (value: number) => (value - from) / (to - from);
  return {
    type: 'estimates',
    caption,
    unit,
    ticks: ticks.map((tick) => ({ at: at(tick), label: show(tick), zero: tick === 0 && unit === 'points' })),
    rows: rows.map(({ label, estimate, low, high, mark }) => ({
      label,
      value: show(estimate),
      interval: span({ low, high }, show),
      at: { estimate: at(estimate), low: at(low), high: at(high), mark: mark === undefined ? undefined : at(mark) },
    })),
  };
}
