import { takeLease } from '../../store/lease.ts';
import { TrapsealError } from '../base/errors.ts';
import type { Work } from '../base/work.ts';
import type { KeptSet } from '../custody/kept-set.ts';
import { needsPractice } from './plan/schema.ts';
import { endBatch, type Running, resumeBatch, startBatch } from './run-batch.ts';
import { findPlan, keepersSource, Study } from './study.ts';

/** Loads a study for this process alone to add to. */
async function holding(kept: KeptSet, plan: string | undefined, work: Work, use: (study: Study) => Promise<void>) {
  const lease = takeLease(kept.vault, findPlan(kept.ledger, plan).signed.hash);
  if (!lease) throw new TrapsealError('busy', 'This study is running already.', 'Let it finish, or cancel it first.');
  try {
    const source = await keepersSource(kept, work);
    const study = await Study.load(source, findPlan(source.ledger, plan), work);
    await use(study);
    return study;
  } finally {
    lease.release();
  }
}

/** Takes a study as far as it can go: its practice runs, then its registered batch. It resumes what was cut short. */
export const conductStudy = (
  kept: KeptSet,
  {
    plan,
    practiceOnly,
    modelVersion,
    ...running
  }: Running & { plan?: string; practiceOnly?: boolean; modelVersion?: string },
  work: Work,
): Promise<Study> =>
  holding(kept, plan, work, async (study) => {
    const start = (stage: 'practice' | 'registered') => startBatch(kept, study, { stage, modelVersion }, running, work);
    const { unfinished } = study;
    if (practiceOnly && !needsPractice(study.plan)) {
      throw new TrapsealError('usage', 'This plan has no rule that goes by practice runs.');
    }
    if (practiceOnly && study.registered) return;
    if (unfinished) await resumeBatch(kept, study, unfinished, running, work);
    if (study.unfinished || study.registered) return;
    if (needsPractice(study.plan) && !study.practiceFor(study.plan)) await start('practice');
    if (!study.unfinished && !study.tooFewStrata && !practiceOnly) await start('registered');
  });

export const addLaterBatch = (
  kept: KeptSet,
  {
    plan,
    modelVersion,
    size,
    seeds,
    ...running
  }: Running & { plan?: string; modelVersion: string; size?: number; seeds?: string },
  work: Work,
): Promise<Study> =>
  holding(kept, plan, work, async (study) => {
    if (study.unfinished || !study.registered?.ended?.complete) {
      const message = 'A later batch follows a study that has reached its planned size, with no batch unfinished.';
      throw new TrapsealError('refused', message, 'See where it stands with: trapseal study status');
    }
    await startBatch(kept, study, { stage: 'later', modelVersion, size, seeds }, running, work);
  });

/** Ends a batch that was cut short. A registered batch that ends so never gets a verdict. */
export const stopBatch = (kept: KeptSet, plan: string | undefined, work: Work): Promise<Study> =>
  holding(kept, plan, work, async ({ unfinished }) => {
    if (!unfinished) throw new TrapsealError('refused', 'This study has no unfinished batch.');
    await endBatch(kept, unfinished);
  });
