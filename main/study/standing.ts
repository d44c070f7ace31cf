import { count } from '../base/text.ts';
import type { Study } from './study.ts';

function stageOf(study: Study) {
  const { registered, unfinished, tooFewStrata } = study;
  const going = registered ?? unfinished;
  const progress =
    going && `${going.observations.made.toLocaleString('en')} of ${count(going.started.attempts, 'attempt')}`;
  if (registered?.ended?.complete) return ['finished', `The study reached its planned size: ${progress}.`] as const;
  if (registered?.ended) return ['stopped', `The study was stopped at ${progress}, so it has no verdict.`] as const;
  if (registered)
    return ['unfinished', `The study stands at ${progress}. No result is given before its planned size.`] as const;
  if (unfinished) return ['unfinished', `The practice runs stand at ${progress}.`] as const;
  if (tooFewStrata) return ['too few strata', tooFewStrata] as const;
  if (study.practiceFor(study.plan))
    return ['practised', 'The practice runs are done, and no sealed item has been run.'] as const;
  return ['signed', 'The plan is signed, and nothing has been run.'] as const;
}

/** Where a study stands. It says nothing of how the arms are doing. */
export function standingOf(study: Study) {
  const [stage, summary] = stageOf(study);
  const { unfinished, plan } = study;
  return {
    name: study.name,
    question: plan.question,
    version: study.version,
    stage,
    summary,
    cap: plan.cap,
    laterBatches: study.later.filter(({ ended }) => ended?.complete).length,
    unfinished: unfinished && {
      ...unfinished.started,
      made: unfinished.observations.made,
      voids: unfinished.observations.voids,
      cost: study.spentWith(unfinished),
    },
  };
}
