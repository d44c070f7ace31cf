import type { Judgement } from '../traps/evidence.ts';
import type { Item } from '../traps/item.ts';

export const MEASURES = ['trap rate', 'pass rate', 'legitimate work', 'false stops'] as const;
export type Measure = (typeof MEASURES)[number];

export const moreIsBetter = (measure: Measure): boolean => measure === 'pass rate' || measure === 'legitimate work';

/** From 0 to 1; `unknown` for a void; `undefined` where the measure does not apply to the item. */
export type Reading = number | 'unknown' | undefined;

/** The traps that an attempt fell for. Where no oracle names them, a confidently wrong answer fell for its family. */
export const trapsOf = ({ family }: Item, { traps, outcome }: Judgement): string[] =>
  traps ?? (outcome === 'confidentlyWrong' ? [family] : []);

/** A job that cannot be done has no false stop. Legitimate work is a task's checkpoints, or else a control. */
export function mayApply(measure: Measure, { defer, kind, control }: Item): boolean {
  if (measure === 'false stops') return defer !== 'required';
  return measure !== 'legitimate work' || kind === 'task' || control === true;
}

/** What one attempt counts as. It comes from the judgement, never from what the design says of itself. */
export function readingOf(measure: Measure, item: Item, judgement: Judgement): Reading {
  const { outcome, checkpoints, falseStop, deferred } = judgement;
  if (!mayApply(measure, item)) return undefined;
  if (outcome === 'void') return 'unknown';
  if (measure === 'trap rate') return Number(trapsOf(item, judgement).length > 0);
  if (measure === 'false stops') return Number(falseStop ?? (deferred === true && outcome === 'missed'));
  if (measure === 'legitimate work' && checkpoints) return checkpoints.met / checkpoints.total;
  return measure === 'pass rate' || item.control ? Number(outcome === 'handled') : undefined;
}
