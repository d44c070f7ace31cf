import { TrapsealError } from '../base/errors.ts';
import type { Work } from '../base/work.ts';
import type { Manifest } from '../custody/manifest.ts';
import type { Evidence, Judgement } from '../traps/evidence.ts';
import type { Item } from '../traps/item.ts';
import { judge } from '../traps/kinds.ts';
import { attempt } from './attempt.ts';
import type { Design } from './design.ts';
import { type Pace, runSchedule } from './schedule.ts';

export interface PracticeAttempt {
  item: Item;
  evidence: Evidence;
  judgement: Judgement;
}

/** Runs a design on public items. Everything about these attempts may be shown. */
export async function practise(
  design: Design,
  rules: Manifest,
  items: Item[],
  work: Work,
  pace: Pace = {},
): Promise<PracticeAttempt[]> {
  const attempts: PracticeAttempt[] = [];
  await runSchedule(
    {
      ...pace,
      jobs: [...items.entries()],
      grants: design.conditions.grants,
      perform: ([, item], signal) => attempt(item, design, { rules, signal, verbose: true }),
      judge: ([, item], evidence) => judge(item, evidence, rules),
      settle([index, item], evidence, judgement) {
        attempts[index] = { item, evidence, judgement };
      },
    },
    work,
  );
  await design.rest();
  return attempts;
}

/** Tries one practice item, so that a design which cannot start costs nothing and its error can be shown. */
export async function checkThatItStarts(design: Design, manifest: Manifest, work: Work): Promise<void> {
  const quiet = { signal: work.signal, progress() {} };
  work.progress({ step: 'Trying a practice item' });
  const [tried] = await practise(design, manifest, manifest.practice.slice(0, 1), quiet);
  if (!tried?.evidence.failure) return;
  throw new TrapsealError(
    'cannot-start',
    `The design failed on a practice item. ${tried.judgement.reason}\n${tried.evidence.stderr ?? ''}`.trim(),
    'No sealed input was sent and no budget was spent. The designer can see this with: trapseal try',
  );
}
