import { inSlices, type Progress, type Work } from '../../base/work.ts';
import { type Draft, itemFromLine } from '../draft.ts';
import type { Finding } from './index.ts';
import { type Survey, startSurvey } from './survey.ts';
import { stampOf, storedSurvey, storeSurvey } from './survey-store.ts';

/** One pass over one state of a draft. Whoever waits for it moves it on, so it stops when nobody does. */
interface Pass {
  stamp: string;
  steps: Iterator<Progress>;
  survey?: Survey;
}

interface Kept {
  pass?: Pass;
  /** From the last pass that ended. */
  blocked?: Set<number>;
}

const keptFor = ({ vault, id }: Draft) => vault.memo<Kept>(`findings/${id}`, () => ({}));

function startPass(draft: Draft, stamp: string, kept: Kept): Pass {
  function* surveyAnew(): Generator<Progress, Survey | undefined> {
    const surveyor = startSurvey(draft.record);
    const progress = { step: 'Checking', done: 0, total: draft.lines.length };
    for (const [key, line] of draft.lines.entries()) {
      surveyor.add(key, itemFromLine(line));
      if (++progress.done % 32 !== 0) continue;
      yield { ...progress };
      if (kept.pass !== pass) return undefined;
    }
    const survey = surveyor.finish();
    yield progress;
    storeSurvey(draft, stamp, survey);
    return survey;
  }
  function* steps(): Generator<Progress> {
    pass.survey = storedSurvey(draft, stamp) ?? (yield* surveyAnew());
    const blocking = pass.survey?.findings.filter(({ level }) => level === 'blocks');
    if (blocking) kept.blocked = new Set(blocking.flatMap(({ items }) => items.map(({ key }) => key)));
  }
  const pass: Pass = { stamp, steps: steps() };
  return pass;
}

/** A draft as it now stands. What was found is kept until anyone changes it, from this process or another. */
export async function surveyOf(draft: Draft, work: Work): Promise<Survey & { stamp: string }> {
  const kept = keptFor(draft);
  for (;;) {
    const stamp = stampOf(draft);
    if (kept.pass?.stamp !== stamp) kept.pass = startPass(draft, stamp, kept);
    const { pass } = kept;
    if (pass.survey) return { ...pass.survey, stamp };
    await inSlices(pass.steps, work);
    // A pass that threw for an earlier caller has ended with nothing.
    if (!pass.survey && kept.pass === pass) kept.pass = undefined;
  }
}

export const findingsIn = async (draft: Draft, work: Work): Promise<Finding[]> =>
  (await surveyOf(draft, work)).findings;

/** The items that blocked a seal when the draft was last checked. It never waits for a check. */
export const lastBlocked = (draft: Draft): ReadonlySet<number> => keptFor(draft).blocked ?? new Set();
