// A plan's hypotheses and margins, put to some cells of a batch.
import { pValue } from '../figures.ts';
import { moreIsBetter } from '../measures.ts';
import type { Observations, ObservedCell } from '../observations.ts';
import { armNamed, type Hypothesis, type Margin, type Plan, rivalOf } from '../plan/schema.ts';
import { holm } from '../statistics/holm.ts';
import { type Contrast, contrast, type Question } from './contrast.ts';

const ROUNDING = 1e-12;

export const testOf = (plan: Plan, { arm }: Hypothesis | Margin): Question['test'] =>
  armNamed(plan, arm)?.designers ? 'permutation' : plan.test;

/** The level of the two-sided interval that goes with a test of these sides. */
export const levelOf = ({ alpha }: Plan, sides: 1 | 2): number => 1 - (2 * alpha) / sides;

/** Why a stratum's cells stay out of a pooled comparison, if they do. */
export function whyApart(cells: ObservedCell[], test: Hypothesis | Margin): string | undefined {
  const same = cells.find(({ arm, sameAsBase }) => sameAsBase && [test.arm, rivalOf(test)].includes(arm));
  if (same) return `${same.arm} equals its base arm here`;
  return cells[0]?.stratum.apart ? 'the plan never pools it' : undefined;
}

export const byStratum = (cells: ObservedCell[]): ObservedCell[][] => [
  ...Map.groupBy(cells, ({ stratum }) => stratum).values(),
];

export function pooledCells(cells: ObservedCell[], test: Hypothesis | Margin): ObservedCell[] {
  const pooled = byStratum(cells)
    .filter((each) => !whyApart(each, test))
    .flat();
  // A generated arm that equals its base everywhere has no effect to test, but it ran, and its harm can be judged.
  return pooled.length === 0 && 'against' in test ? cells.filter(({ stratum }) => !stratum.apart) : pooled;
}

export interface Trial {
  contrast?: Contrast;
  p: number;
  /** What stops the hypothesis from holding, whatever its p. */
  obstacle?: string;
}

export function tryHypothesis(plan: Plan, observations: Observations, cells: ObservedCell[], each: Hypothesis): Trial {
  const { measure, arm } = each;
  const side = each.below === undefined ? 'above' : 'below';
  const [rival, level] = [rivalOf(each), levelOf(plan, plan.sides)];
  const found = contrast(observations, cells, { measure, arm, rival, side, test: testOf(plan, each), level });
  if (!found) return { p: 1, obstacle: 'there is nothing to compare' };
  const p = plan.sides === 2 ? found.p.twoSided : found.p[side === 'below' ? 'less' : 'greater'];
  const favoured = moreIsBetter(measure) === (side === 'above') ? arm : rival;
  let obstacle: string | undefined;
  if (found.difference.estimate * (side === 'below' ? -1 : 1) < ROUNDING) obstacle = `${arm} is not ${side} ${rival}`;
  else if (observations.count(cells.filter((cell) => cell.arm === favoured)).inconclusive) {
    obstacle = `${favoured} handled under half of its controls, which is inconclusive`;
  }
  return { contrast: found, p, obstacle };
}

export interface Decided extends Trial {
  /** After Holm's correction, where it is in the family. */
  adjustedP?: number;
  holds: boolean;
  whyNot?: string;
}

/** Decides trials together. Holm's correction covers those for which `inFamily` is true. */
export function decide<T extends Trial>(trials: T[], inFamily: (trial: T) => boolean, alpha: number): (T & Decided)[] {
  const family = trials.filter(inFamily);
  // A small p on the wrong side, which voids alone can give, must not ease the correction for the others.
  const adjusted = holm(family.map(({ p, obstacle }) => (obstacle ? 1 : p)));
  return trials.map((trial) => {
    const adjustedP = adjusted[family.indexOf(trial)];
    const p = adjustedP ?? trial.p;
    const whyNot = trial.obstacle ?? (p > alpha * (1 + ROUNDING) ? `p is ${pValue(p)}, above ${alpha}` : undefined);
    return { ...trial, adjustedP, holds: !whyNot, whyNot };
  });
}

export interface MarginTrial {
  contrast?: Contrast;
  /** The difference that the arm must not pass. */
  limit: number;
  /** The end of the one-sided interval that faces the limit. */
  bound?: number;
  holds: boolean;
}

export function tryMargin(
  plan: Plan,
  observations: Observations,
  cells: ObservedCell[],
  margin: Margin,
  by: 'bound' | 'estimate' = 'bound',
): MarginTrial {
  const { measure, arm, against: rival } = margin;
  const [side, end, sign] = moreIsBetter(measure) ? (['above', 'low', -1] as const) : (['below', 'high', 1] as const);
  const question = { measure, arm, rival, side, test: testOf(plan, margin), level: levelOf(plan, 1), isMargin: true };
  const found = contrast(observations, cells, question);
  const judged = found?.difference[by === 'bound' ? end : 'estimate'];
  return {
    contrast: found,
    limit: (sign * margin.points) / 100,
    bound: found?.difference[end],
    holds: judged !== undefined && sign * judged <= margin.points / 100 + ROUNDING,
  };
}
