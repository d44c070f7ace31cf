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

/** How long a design that has no practice item is watched for a failure to start. */
const PATIENCE_MS = 2000;

/** Gives `undefined` for what is still going when the patience ends. */
async function briefly<T>(work: Work, task: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const signal = AbortSignal.any([work.signal, patience.signal]);
  const result = await task(signal)
    .catch((error) => (signal.aborted ? undefined : Promise.reject(error)))
    .finally(() => clearTimeout(timer));
  work.signal.throwIfAborted();
  return signal.aborted ? undefined : result;
}

/** A design may rightly fail on an input of our making, so only failing before it has any counts against it. */
async function failureBeforeInput(design: Design, manifest: Manifest, work: Work): Promise<string | undefined> {
  // An agent may set to work without reading its request, and would fail for want of a workspace.
  if (manifest.oracles) return undefined;
  const { isolation, grants } = design.conditions;
  // An answer saves the wait. It is asked for only where that can cost nothing and leave no trace.
  if (isolation === 'sandbox' && grants.hosts.length === 0) {
    const evidence = await briefly(work, (signal) => design.ask({ input: 'Are you running?' }, signal));
    await design.rest();
    if (!evidence?.failure) return undefined;
  }
  const ended = await briefly(work, (signal) => {
    const running = design.sandbox.start({ signal });
    running.stdout.resume();
    return running.ended;
  });
  return ended?.code
    ? `The design failed before it was given any input (exit ${ended.code}).\n${ended.stderr}`
    : undefined;
}

async function failureOnPractice(design: Design, manifest: Manifest, work: Work): Promise<string | undefined> {
  const [tried] = await practise(design, manifest, manifest.practice.slice(0, 1), { ...work, progress() {} });
  if (!tried?.evidence.failure) return undefined;
  return `The design failed on a practice item. ${tried.judgement.reason}\n${tried.evidence.stderr ?? ''}`;
}

/** Tries a design on nothing sealed, so that one which cannot start costs nothing and its error can be shown. */
export async function checkThatItStarts(design: Design, manifest: Manifest, work: Work): Promise<void> {
  work.progress({ step: 'Checking that the design starts' });
  const failure = await (manifest.practice.length > 0 ? failureOnPractice : failureBeforeInput)(design, manifest, work);
  if (failure === undefined) return;
  throw new TrapsealError(
    'cannot-start',
    failure.trim(),
    'No sealed input was sent and no budget was spent. The designer can see this with: trapseal try',
  );
}
