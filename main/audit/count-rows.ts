// A table of counts, as the terminal and the report both show it.
import type { Counts, RepeatCounts } from '../custody/results.ts';

export const COUNT_COLUMNS = ['Items', 'Handled', 'Confidently wrong', 'Missed', 'Void'];

export const countCells = (counts: Counts): number[] => [
  counts.items,
  counts.handled,
  counts.confidentlyWrong,
  counts.missed,
  counts.void,
];

/** The rows below the families. Those that do not apply are left out. */
export function totalRows({ total, controls, unseen, burned, withoutWithdrawn }: RepeatCounts) {
  const parts = {
    'All items': total,
    Controls: controls.items > 0 && controls,
    'Unseen families': unseen,
    'Burned families': burned,
    'Without withdrawn items': withoutWithdrawn,
  };
  return Object.entries(parts).flatMap(([label, counts]) => (counts ? { label, counts } : []));
}
