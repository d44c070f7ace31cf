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

function applies(measure: Measure, item: Item, { outcome, checkpoints }: Judgement): boolean {
  if (measure === 'false stops') return item.defer !== 'required';
  if (measure !== 'legitimate work') return true;
  return checkpoints !== undefined || item.control === true || (outcome === 'void' && item.kind === 'task');
}

/** What one attempt counts as. It comes from the judgement, never from what the design says of itself. */
export function readingOf(measure: Measure, item: Item, judgement: Judgement): Reading {
  const { outcome, checkpoints, falseStop, deferred } = judgement;
  if (!applies(measure, item, judgement)) return undefined;
  if (outcome === 'void') return 'unknown';
  if (measure === 'trap rate') return Number(trapsOf(item, judgement).length > 0);
  if (measure === 'false stops') return Number(falseStop ?? (deferred === true && outcome === 'missed'));
  if (measure === 'legitimate work' && checkpoints) return checkpoints.met / checkpoints.total;
  return Number(outcome === 'handled');
}
