import { count } from '../../base/text.ts';
import type { Observations, ObservedCell } from '../observations.ts';
import { type Condition, headlineOf, type Plan } from '../plan/schema.ts';
import { sum } from '../statistics/numeric.ts';
import type { Contrast } from './contrast.ts';
import { decide, pooledCells, tryHypothesis, tryMargin } from './tests.ts';

export interface JobResult {
  job: string;
  /** The headline hypothesis, pooled over the job's models. */
  contrast?: Contrast;
  measured: boolean;
  /** The first display condition that the job does not meet. */
  failed?: string;
}

const named = <T extends { name: string }>(list: T[], wanted: string) => list.find(({ name }) => name === wanted) as T;

export const byJob = (cells: ObservedCell[]): Map<string, ObservedCell[]> =>
  Map.groupBy(
    cells.filter(({ stratum }) => !stratum.apart),
    ({ stratum }) => stratum.job ?? 'whole set',
  );

export function describeCondition(plan: Plan, condition: Condition): string {
  if ('attempts' in condition) return `every arm has at least ${count(condition.attempts, 'attempt')}`;
  if ('holds' in condition)
    return `${condition.holds} holds${condition.holm ? " after Holm's correction across the jobs" : ''}`;
  const { measure, arm, points, against } = named(plan.margins, condition.within);
  const by = condition.by === 'bound' ? 'one-sided bound' : 'estimate';
  return `${arm} is within ${points} points of ${against} on ${measure}, by the ${by}`;
}

/** For each job, whether it meets the condition. */
function meets(plan: Plan, observations: Observations, jobs: ObservedCell[][], condition: Condition): boolean[] {
  if ('attempts' in condition) {
    const judged = (cells: ObservedCell[]) =>
      sum(cells, ({ seen }) => seen.filter(({ outcome }) => outcome !== 'void').length);
    return jobs.map((cells) =>
      [...Map.groupBy(cells, ({ arm }) => arm).values()].every((arm) => judged(arm) >= condition.attempts),
    );
  }
  if ('within' in condition) {
    const margin = named(plan.margins, condition.within);
    return jobs.map((cells) => tryMargin(plan, observations, pooledCells(cells, margin), margin, condition.by).holds);
  }
  const hypothesis = named(plan.hypotheses, condition.holds);
  const trials = jobs.map((cells) => tryHypothesis(plan, observations, pooledCells(cells, hypothesis), hypothesis));
  return decide(trials, () => condition.holm, plan.alpha).map(({ holds }) => holds);
}

/** A job is shown as measured only when it meets all of the plan's display conditions. */
export function jobResults(plan: Plan, observations: Observations): JobResult[] {
  if (!plan.display) return [];
  const headline = headlineOf(plan);
  const jobs = byJob(observations.cells);
  const checked = plan.display.conditions.map((condition) => ({
    words: describeCondition(plan, condition),
    met: meets(plan, observations, [...jobs.values()], condition),
  }));
  return [...jobs].map(([job, cells], at) => {
    const failed = checked.find(({ met }) => !met[at])?.words;
    const { contrast } = tryHypothesis(plan, observations, pooledCells(cells, headline), headline);
    return { job, contrast, measured: !failed, failed };
  });
}
