// The layout of each stage of a study. It follows from the plan and the ledger alone, so a reviewer gets the same.
import { TrapsealError } from '../base/errors.ts';
import { count } from '../base/text.ts';
import type { Ledger } from '../custody/ledger.ts';
import type { OpenSet } from '../custody/open-set.ts';
import { fingerprint } from '../custody/person.ts';
import { type Cell, roundRobin, type Stratum, strataOf, variantsOf } from './layout.ts';
import type { Observations } from './observations.ts';
import { type Arm, armNamed, type Plan } from './plan/schema.ts';
import { generatedText, rankStrata } from './selection.ts';

/** The set and its ledger as they stood before entry `seq`. */
export interface Moment {
  set: OpenSet;
  ledger: Ledger;
  seq: number;
}

const withdrawnAt = ({ ledger, seq }: Moment) =>
  new Set(ledger.all('erratum').flatMap((erratum) => (erratum.seq < seq ? erratum.item : [])));

export const registeredVariants = (plan: Plan, stratum: Stratum, moment: Moment): number[] =>
  variantsOf(moment.set.outlines, stratum, { seeds: plan.seeds, without: withdrawnAt(moment) });

export const lastSubmission = ({ ledger, seq }: Pick<Moment, 'ledger' | 'seq'>, designer: string) =>
  ledger.all('submission').findLast((entry) => entry.seq < seq && fingerprint(entry.designer) === designer);

function submissionsOf(plan: Plan, arm: Arm, moment: Moment): string[] {
  if (!arm.designers) return [(arm.design ?? plan.design) as string];
  return arm.designers.map((designer) => {
    const last = lastSubmission(moment, designer);
    if (last) return last.submission;
    throw new TrapsealError(
      'refused',
      `The designer ${designer}, of the arm "${arm.name}", has no submission yet.`,
      'Add it with --submission FILE, or amend the plan to leave that designer out.',
    );
  });
}

export const practiceSize = ({ practice, strata, arms }: Plan): number =>
  practice?.attempts ??
  Math.max(strata.include?.attempts ?? 30, ...arms.map(({ generate }) => generate?.attempts ?? 0));

/** The first arm on the public practice items of every stratum. */
export function practiceLayout(plan: Plan, set: OpenSet): Cell[] {
  const { name: arm, design = plan.design, instructions } = plan.arms[0] as Arm;
  return strataOf(plan).map((stratum) => ({
    stratum,
    arm,
    submission: design as string,
    instructions,
    items: roundRobin(variantsOf(set.manifest.practice, stratum), practiceSize(plan)),
  }));
}

/** Why the inclusion rule lets no study run, if it does not. */
export function tooFewStrata(plan: Plan, practice: Observations): string | undefined {
  const included = rankStrata(plan, practice).filter(({ leftOut }) => !leftOut).length;
  const needed = plan.strata.include?.atLeast ?? 0;
  if (included >= needed) return undefined;
  return `Not enough baseline traps to test: ${count(included, 'stratum meets', 'strata meet')} the inclusion rule, and the plan needs ${needed}.`;
}

export function registeredLayout(plan: Plan, practice: Observations | undefined, moment: Moment): Cell[] {
  const ranked = practice ? rankStrata(plan, practice) : [];
  const included = strataOf(plan).filter(({ name }) => !ranked.some((each) => each.name === name && each.leftOut));
  const texts = new Map<string, string | undefined>();
  return included.flatMap((stratum) => {
    const items = roundRobin(registeredVariants(plan, stratum, moment), plan.size);
    return stratum.arms.flatMap((name) => {
      const { generate } = armNamed(plan, name) as Arm;
      const source = armNamed(plan, generate?.base ?? name) as Arm;
      const key = JSON.stringify([name, stratum.model]);
      if (generate && practice && !texts.has(key)) {
        texts.set(key, generatedText(generate, source.instructions, practice, stratum.model));
      }
      const generated = texts.get(key);
      return submissionsOf(plan, source, moment).map((submission) => ({
        stratum,
        arm: name,
        submission,
        instructions: generated ?? source.instructions,
        sameAsBase: generate && !generated,
        items,
      }));
    });
  });
}

/** The registered arms again, on variants that no batch of the plan has used. */
export function laterLayout(
  plan: Plan,
  [registered = [], ...earlier]: Cell[][],
  { size, seeds }: { size?: number; seeds?: string },
  moment: Moment,
): Cell[] {
  const without = withdrawnAt(moment);
  for (const { items } of [registered, ...earlier].flat()) for (const item of items) without.add(item);
  const most = size ?? plan.later?.size ?? plan.size;
  return [...Map.groupBy(registered, ({ stratum }) => stratum)].flatMap(([stratum, cells]) => {
    const items = variantsOf(moment.set.outlines, stratum, { seeds, without }).slice(
      0,
      most === 'all' ? undefined : most,
    );
    return cells
      .filter(({ arm }) => items.length > 0 && (plan.later?.arms?.includes(arm) ?? true))
      .map(({ arm, submission, instructions, sameAsBase }) => ({
        stratum,
        arm,
        submission,
        instructions,
        sameAsBase,
        items,
      }));
  });
}
