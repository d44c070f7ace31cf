// Checks of a plan against its set and ledger.

import { isDeepStrictEqual } from 'node:util';
import { LIMITS } from '../../base/limits.ts';
import { count } from '../../base/text.ts';
import { peopleOf } from '../../custody/manifest.ts';
import { fingerprint } from '../../custody/person.ts';
import type { Item } from '../../traps/item.ts';
import { SOLID_GROUP } from '../analysis/contrast.ts';
import { levelOf, testOf } from '../analysis/tests.ts';
import { percent, pValue } from '../figures.ts';
import { strataOf, variantsOf } from '../layout.ts';
import { mayApply } from '../measures.ts';
import { type Moment, registeredVariants } from '../stages.ts';
import { smallestPermutationP } from '../statistics/permutation.ts';
import { clopperPearson } from '../statistics/proportions.ts';
import { type Filled, type Outlook, outlookOf, strictestAlpha, unitsIn } from './outlook.ts';
import {
  armNamed,
  blocks,
  type Found,
  found,
  needsPractice,
  type Plan,
  type Problem,
  rivalOf,
  warns,
} from './schema.ts';

function jobs(plan: Plan, strata: Filled[], { set: { manifest } }: Moment): Found {
  const known = new Set(manifest.families.map(({ name }) => name));
  const listed = (plan.strata.jobs ?? []).map(({ name, families = [name] }) => families);
  const { jobs = [undefined], include } = plan.strata;
  return [
    ...jobs.flatMap((job, index) => {
      const at = job ? ['strata', 'jobs', index] : ['size'];
      const { stratum, variants, size } = strata.find((each) => each.stratum.job === job?.name) ?? {};
      const label = job ? `The job "${job.name}"` : 'The set';
      const unknown = listed[index]?.find((family) => !known.has(family));
      const shared = listed[index]?.find((family) => listed.slice(0, index).flat().includes(family));
      if (unknown)
        return blocks(at, `The set has no family "${unknown}". It has: ${[...known].slice(0, 12).join(', ')}.`);
      if (shared) return blocks(at, `The family "${shared}" is in two jobs.`);
      if (!stratum || !variants || size === undefined) return blocks(at, `${label} is run by no model.`);
      if (variants.length === 0) return blocks(plan.seeds ? ['seeds'] : at, `${label} has no item with these seeds.`);
      return [
        needsPractice(plan) &&
          variantsOf(manifest.practice, stratum).length === 0 &&
          blocks(at, `${label} has no practice items, which the plan's rules go by.`),
        size > variants.length &&
          warns(['size'], `${label} has only ${count(variants.length, 'variant')}, so they are repeated.`),
      ];
    }),
    include &&
      include.atLeast > strata.filter(({ stratum }) => !stratum.apart).length &&
      blocks(['strata', 'include'], `There are fewer strata than the ${include.atLeast} that the rule needs.`),
  ];
}

function margins(plan: Plan, strata: Filled[], items: Item[]): Found {
  const pooled = strata.filter(({ stratum }) => !stratum.apart);
  return plan.margins.map(({ measure, points }, index) => {
    const trials = unitsIn(plan, pooled, items, (item) => mayApply(measure, item));
    const at = ['margins', index];
    if (trials === 0)
      return blocks(at, `No item of the study measures ${measure}. For decisions, that takes controls.`);
    const best = clopperPearson({ events: 0, trials }, levelOf(plan, 1)).high;
    const message = `With ${count(trials, 'unit')}, even arms that never differ leave a bound of ${(best * 100).toFixed(1)} points, so this margin is likely to fail.`;
    return best * 100 > points && warns(at, message);
  });
}

/** Repeats, the halves of a pair and one variant under several models all go together, which only pairing allows for. */
function independence(plan: Plan, strata: Filled[], items: Item[]): Found {
  if (!plan.hypotheses.some((each) => testOf(plan, each) === 'fisher')) return [];
  const pooled = strata.filter(({ stratum }) => !stratum.apart);
  const [attempts, units] = [unitsIn(plan, pooled, items), unitsIn({ ...plan, test: 'paired' }, pooled, items)];
  const message = `Fisher's test would take ${count(attempts, 'attempt')} on ${count(units, 'variant or pair', 'variants or pairs')} as independent, and so claim too much. The paired test does not.`;
  return [units < attempts && warns(['test'], message)];
}

function groups(plan: Plan, { set }: Moment): Found {
  const insiders = peopleOf(set.manifest).map(fingerprint);
  const sizeOf = (arm: string) => armNamed(plan, arm)?.designers?.length ?? 0;
  return [
    ...plan.arms.map(
      ({ designers }, at) =>
        designers?.some((key) => insiders.includes(key)) &&
        blocks(['arms', at], "The set's sealer, keeper and reviewers cannot stand as blind designers."),
    ),
    ...plan.hypotheses.flatMap((each, at) => {
      const sizes = [sizeOf(each.arm), sizeOf(rivalOf(each))] as const;
      if (sizes.includes(0)) return [];
      const smallest = Math.min(1, plan.sides * smallestPermutationP(...sizes));
      const against = `${sizes[0]} against ${sizes[1]} designers`;
      return [
        smallest > strictestAlpha(plan) * (1 + 1e-9) &&
          warns(['hypotheses', at], `With ${against}, p can be no smaller than ${pValue(smallest)}.`),
        Math.min(...sizes) < SOLID_GROUP && warns(['hypotheses', at], `The report will call ${against} thin evidence.`),
      ];
    }),
  ];
}

export function checkFit(plan: Plan, moment: Moment): { problems: Problem[]; outlook?: Outlook } {
  const items = moment.set.outlines;
  const byJob = new Map<string | undefined, number[]>();
  const strata = strataOf(plan).map((stratum) => {
    const variants = byJob.get(stratum.job) ?? registeredVariants(plan, stratum, moment);
    byJob.set(stratum.job, variants);
    return { stratum, variants, size: plan.size === 'all' ? variants.length : plan.size };
  });
  const problems = found([...jobs(plan, strata, moment), ...groups(plan, moment)]);
  if (problems.some(({ level }) => level === 'blocks')) return { problems };
  const outlook = outlookOf(plan, strata, items);
  if (Math.max(outlook.attempts, outlook.practiceAttempts) > LIMITS.studyAttempts) {
    return {
      problems: [blocks(['size'], `The study is over the limit of ${count(LIMITS.studyAttempts, 'attempt')}.`)],
    };
  }
  const pooled = outlook.power?.pooled.power ?? 1;
  const weak = `Pooled, this size has only ${percent(pooled)} power to find the effect that you expect.`;
  return {
    outlook,
    problems: [
      ...problems,
      ...found([
        ...margins(plan, strata, items),
        ...independence(plan, strata, items),
        pooled < (plan.expect?.power ?? 0) && warns(['size'], weak),
        moment.ledger.all('unsealed').length > 0 && warns([], 'The set has been unsealed. The report will say so.'),
      ]),
    ],
  };
}

/** Once results can exist, what was run cannot be changed. */
export const checkLateAmendment = (plan: Plan, registered: Plan): Problem[] => [
  ...(['design', 'arms', 'strata', 'seeds', 'practice', 'size'] as const)
    .filter((field) => !isDeepStrictEqual(plan[field], registered[field]))
    .map((field) => blocks([field], `The study has started, so "${field}" cannot change. That takes a new plan.`)),
  warns([], 'The study has started. This can change the cap and later batches, but not the registered verdict.'),
];
