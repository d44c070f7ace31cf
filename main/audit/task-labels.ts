// What the runs have shown of each task.
import type { OpenSet } from '../custody/open-set.ts';
import type { Judgement } from '../traps/evidence.ts';
import type { RescoredRun } from './transcripts.ts';

export const LABEL_MEANINGS = {
  'separates nothing': 'every design passed it at once',
  'catches the first attempt': 'a design failed it, but none failed again on seeing why',
  'resists repair': 'a design failed it twice, even on seeing why',
};

const noAttempts = () => ({ attempts: 0, passedFirst: 0, passedSecond: 0, failedTwice: 0, trapped: 0, falseStops: 0 });
type Found = ReturnType<typeof noAttempts>;

function add(found: Found, { outcome, passedOn, failedTwice, traps, falseStop }: Judgement): void {
  if (outcome === 'void') return;
  found.attempts++;
  if (passedOn) found[passedOn === 1 ? 'passedFirst' : 'passedSecond']++;
  if (failedTwice) found.failedTwice++;
  if (traps?.length) found.trapped++;
  if (falseStop) found.falseStops++;
}

function labelOf({ attempts, passedFirst, failedTwice }: Found): keyof typeof LABEL_MEANINGS | undefined {
  if (attempts === 0) return undefined;
  if (failedTwice > 0) return 'resists repair';
  return passedFirst < attempts ? 'catches the first attempt' : 'separates nothing';
}

/**
 * A row for each task, with its variants added up. Void attempts say nothing of a task. Nor does a baseline that was
 * built to fail, so baselines count only where nothing else has run.
 */
export function labelTasks(set: OpenSet, runs: RescoredRun[]) {
  const designs = runs.filter(({ run }) => run.started.purpose !== 'baseline');
  const counted = designs.length > 0 ? designs : runs;
  const rows = new Map<string, Found & { task: string; family: string; cohort?: string; variants: number }>();
  for (const [index, item] of set.outlines.entries()) {
    if (item.kind !== 'task') continue;
    const { variantOf: task = item.id, family, cohort } = item;
    const row = rows.get(task) ?? { task, family, cohort, variants: 0, ...noAttempts() };
    rows.set(task, row);
    row.variants++;
    for (const run of counted) {
      for (let repeat = 0; repeat < run.tally.repeats; repeat++) add(row, run.attempt(index, repeat).judgement);
    }
  }
  return [...rows.values()]
    .map((row) => ({ ...row, label: labelOf(row) }))
    .sort((a, b) => a.family.localeCompare(b.family) || a.task.localeCompare(b.task));
}
export type LabelledTask = ReturnType<typeof labelTasks>[number];
