import type { Results } from '../../main/custody/results.ts';
import { count } from '../ui/index.ts';

export const outOf = (part: number, whole: number): string => `${count(part)} of ${count(whole)}`;

/** A total over the repeats as the mean of one, to a tenth. */
export const perRepeat = (total: number, repeats: number): number => Math.round((total / repeats) * 10) / 10;

/** The counts of all repeats, added up. */
export function overRepeats({ repeats }: Results) {
  const add = (pick: (repeat: Results['repeats'][number]) => number) =>
    repeats.reduce((sum, repeat) => sum + pick(repeat), 0);
  return {
    items: add(({ total }) => total.items),
    handled: add(({ total }) => total.handled),
    confidentlyWrong: add(({ total }) => total.confidentlyWrong),
    missed: add(({ total }) => total.missed),
    void: add(({ total }) => total.void),
    pairs: { total: add(({ pairs }) => pairs.total), handled: add(({ pairs }) => pairs.handled) },
  };
}
