import { LIMITS } from '../../base/limits.ts';
import type { Item } from '../../traps/item.ts';
import { roundRobin, type Stratum, unitOf } from '../layout.ts';
import { practiceSize } from '../stages.ts';
import { sum } from '../statistics/numeric.ts';
import { exactPower, LARGEST_SIZE } from '../statistics/power.ts';
import { armNamed, needsPractice, type Plan } from './schema.ts';

export interface Outlook {
  strata: number;
  /** At most, where an inclusion rule has yet to choose. */
  attempts: number;
  practiceAttempts: number;
  /** Under the expected effect: in the smallest stratum at the plan's alpha, and pooled at Holm's strictest level. */
  power?: Record<'stratum' | 'pooled', { units: number; alpha: number; power: number }>;
}

export interface Filled {
  stratum: Stratum;
  variants: number[];
  size: number;
}

export const strictestAlpha = ({ alpha, holm, hypotheses }: Plan) => alpha / (holm ?? hypotheses).length;

/** How many independent things the plan's test would count in these strata. */
export function unitsIn(
  plan: Plan,
  strata: Filled[],
  items: Item[],
  counts: (item: Item) => boolean = () => true,
): number {
  const places = strata
    .flatMap(({ variants, size }) => (plan.test === 'fisher' ? roundRobin(variants, size) : variants.slice(0, size)))
    .filter((place) => counts(items[place] as Item));
  return plan.test === 'fisher' ? places.length : new Set(places.map((at) => unitOf(items[at] as Item, at))).size;
}

export function outlookOf(plan: Plan, strata: Filled[], items: Item[]): Outlook {
  const { expect, sides, test, alpha } = plan;
  const { include } = plan.strata;
  const pooled = strata.filter(({ stratum }) => !stratum.apart).sort((a, b) => a.size - b.size);
  const studied = [...pooled.slice(-(include?.top ?? pooled.length)), ...strata.filter(({ stratum }) => stratum.apart)];
  const entrants = ({ arms }: Stratum) => sum(arms, (name) => armNamed(plan, name)?.designers?.length ?? 1);
  const attempts = sum(studied, ({ stratum, size }) => size * entrants(stratum));
  const powerOf = (units: number, alpha: number, { from, to }: { from: number; to: number }) => ({
    units,
    alpha,
    power: exactPower({ from, to, alpha, sides, test }, Math.min(LARGEST_SIZE, units)),
  });
  const calculable = expect && attempts <= LIMITS.studyAttempts && !plan.arms.some(({ designers }) => designers);
  return {
    strata: studied.length,
    attempts,
    practiceAttempts: needsPractice(plan) ? strata.length * practiceSize(plan) : 0,
    power: calculable
      ? {
          stratum: powerOf(unitsIn(plan, pooled.slice(0, 1), items), alpha, expect),
          pooled: powerOf(unitsIn(plan, pooled.slice(0, include?.atLeast), items), strictestAlpha(plan), expect),
        }
      : undefined,
  };
}
