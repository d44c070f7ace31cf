// What a plan's fixed rules make of its practice runs: which strata are studied, and the text of generated arms.
import { percent } from './figures.ts';
import type { Stratum } from './layout.ts';
import { trapsOf } from './measures.ts';
import type { Observations } from './observations.ts';
import type { Arm, Plan } from './plan/schema.ts';
import { sum } from './statistics/numeric.ts';

/** Shares come from decimal text, so one that equals a limit may miss it by a rounding. */
const reaches = (share: number, limit: number) => share >= limit - 1e-12;

const judged = (practice: Observations, keep: (stratum: Stratum) => boolean) =>
  [...practice.attempts(practice.cells.filter(({ stratum }) => keep(stratum)))].filter(
    ({ seen }) => seen.outcome !== 'void',
  );

export interface Candidate {
  name: string;
  attempts: number;
  trapRate: number;
  costPerAttempt: number;
  /** Absent for a stratum that is included. */
  leftOut?: string;
}

/** The strata that the inclusion rule covers, ranked: the highest trap rate first, and ties to the cheaper. */
export function rankStrata({ strata: { include } }: Plan, practice: Observations): Candidate[] {
  if (!include) return [];
  const candidates = practice.cells
    .filter(({ stratum }) => !stratum.apart)
    .map(({ stratum }): Candidate => {
      const made = judged(practice, (other) => other === stratum);
      const mean = (of: (attempt: (typeof made)[number]) => number) => sum(made, of) / (made.length || 1);
      return {
        name: stratum.name,
        attempts: made.length,
        trapRate: mean(({ item, seen }) => Number(trapsOf(item, seen).length > 0)),
        costPerAttempt: mean(({ seen }) => seen.cost ?? 0),
      };
    })
    .sort((a, b) => b.trapRate - a.trapRate || a.costPerAttempt - b.costPerAttempt);
  let taken = 0;
  for (const each of candidates) {
    if (each.attempts < include.attempts) each.leftOut = `fewer than ${include.attempts} attempts`;
    else if (!reaches(each.trapRate, include.trapRate)) each.leftOut = `trap rate under ${percent(include.trapRate)}`;
    else if (++taken > include.top) each.leftOut = `not in the top ${include.top}`;
  }
  return candidates;
}

/** A trap's fall rate is over the attempts at those families in which any model fell for it. */
function fallRates(practice: Observations, model: string | undefined) {
  const homes = new Map<string, Set<string>>();
  for (const { item, seen } of judged(practice, () => true)) {
    for (const trap of trapsOf(item, seen)) homes.set(trap, (homes.get(trap) ?? new Set()).add(item.family));
  }
  const own = judged(practice, (stratum) => stratum.model === model);
  return [...homes].map(([trap, families]) => {
    const chances = own.filter(({ item }) => families.has(item.family));
    const falls = chances.filter(({ item, seen }) => trapsOf(item, seen).includes(trap)).length;
    return { trap, attempts: chances.length, rate: falls / (chances.length || 1) };
  });
}

/** The base text and a line for each of a model's worst traps, as far as the cap allows. `undefined` with no line. */
export function generatedText(
  rule: NonNullable<Arm['generate']>,
  base: string | undefined,
  practice: Observations,
  model: string | undefined,
): string | undefined {
  const worst = fallRates(practice, model)
    .filter(({ attempts, rate }) => attempts >= rule.attempts && rate > 0 && reaches(rate, rule.fallRate))
    .sort((a, b) => b.rate - a.rate || (a.trap < b.trap ? -1 : 1))
    .slice(0, rule.top);
  let text: string | undefined;
  for (const { trap } of worst) {
    const longer = [text ?? base?.trimEnd(), rule.line.replaceAll('{trap}', () => trap)].filter(Boolean).join('\n');
    if (longer.length > rule.maxLength) break;
    text = longer;
  }
  return text;
}
