// Checks of a plan against itself: they need no set and no vault.
import { LIMITS } from '../../base/limits.ts';
import { checkClaims } from './claims.ts';
import {
  armNamed,
  blocks,
  type Found,
  found,
  headlineOf,
  needsPractice,
  type Place,
  type Plan,
  type Problem,
  rivalOf,
  warns,
} from './schema.ts';

function repeatedNames(lists: [at: Place, entries?: { name: string }[]][]): Found {
  const seen = new Set<string>();
  return lists.flatMap(([at, entries = []]) =>
    entries.map(({ name }, index) => {
      const again = seen.has(name);
      seen.add(name);
      return again && blocks([...at, index], `The name "${name}" is used twice.`);
    }),
  );
}

const mustName =
  (what: string, known: { name: string }[] = []) =>
  (at: Place, names: string | string[] = []): Found =>
    [names]
      .flat()
      .map((name) => !known.some((each) => each.name === name) && blocks(at, `There is no ${what} "${name}".`));

function references(plan: Plan): Found {
  const { arms, hypotheses, margins, strata, display } = plan;
  const [arm, job] = [mustName('arm', arms), mustName('job', strata.jobs)];
  const [hypothesis, margin] = [mustName('hypothesis', hypotheses), mustName('margin', margins)];
  return [
    ...arms.flatMap(({ generate }, at) => arm(['arms', at, 'generate'], generate?.base)),
    ...(strata.models ?? []).flatMap((model, at) => [
      ...arm(['strata', 'models', at], model.arms),
      ...job(['strata', 'models', at], model.jobs),
    ]),
    ...hypotheses.flatMap((each, at) => arm(['hypotheses', at], [each.arm, rivalOf(each)])),
    ...margins.flatMap((each, at) => arm(['margins', at], [each.arm, rivalOf(each)])),
    ...hypothesis(['holm'], plan.holm),
    ...arm(['later', 'arms'], plan.later?.arms),
    ...hypothesis(['display', 'headline'], display?.headline),
    ...(display?.conditions ?? []).flatMap((condition, at) => [
      ...('holds' in condition ? hypothesis(['display', 'conditions', at], condition.holds) : []),
      ...('within' in condition ? margin(['display', 'conditions', at], condition.within) : []),
    ]),
  ];
}

function arms(plan: Plan): Found {
  const grouped = plan.arms.flatMap(({ designers = [] }) => designers);
  const makeUp = plan.arms.map(({ design = plan.design, instructions = '', file, generate, designers }) =>
    JSON.stringify([design, instructions, file, generate, designers]),
  );
  return plan.arms.flatMap(({ name, design, instructions, file, generate, designers }, index) => {
    const at = ['arms', index];
    const base = generate && armNamed(plan, generate.base);
    const twin = plan.arms[makeUp.indexOf(makeUp[index] as string)];
    const shared = designers?.find((designer) => grouped.indexOf(designer) !== grouped.lastIndexOf(designer));
    return [
      [instructions, file, generate].filter((given) => given !== undefined).length > 1 &&
        blocks(at, 'Give only one of "instructions", "file" and "generate".'),
      designers && (design ?? generate) && blocks(at, 'A group of designers brings its own designs.'),
      generate && design !== undefined && blocks(at, "A generated arm uses its base arm's design."),
      !(designers ?? generate ?? design ?? plan.design) &&
        blocks(at, `The arm "${name}" has no design. Give "design" here or at the top: the path of a .trapsub file.`),
      (base?.generate ?? base?.designers) && blocks(at, 'The base of a generated arm must be a design or a text.'),
      generate &&
        (base?.instructions?.length ?? 0) > generate.maxLength &&
        blocks(at, `The text of "${base?.name}" alone is over the length cap of ${generate.maxLength}.`),
      shared !== undefined && blocks(at, `The designer ${shared} is listed twice.`),
      twin?.name !== name && warns(at, `The arms "${twin?.name}" and "${name}" are the same.`),
    ];
  });
}

function comparisons(plan: Plan): Found {
  const isGroup = (name: string) => armNamed(plan, name)?.designers !== undefined;
  return (['hypotheses', 'margins'] as const).flatMap((list) =>
    plan[list].flatMap((each, index) => {
      const at = [list, index];
      const needsEvents = list === 'hypotheses' && plan.test === 'fisher' && !isGroup(each.arm);
      return [
        each.arm === rivalOf(each) && blocks(at, 'An arm cannot be compared with itself.'),
        isGroup(each.arm) !== isGroup(rivalOf(each)) &&
          blocks(at, 'A group of designers can only be compared with another group.'),
        !plan.measures.includes(each.measure) && blocks(at, `"${each.measure}" is not among the plan's measures.`),
        needsEvents &&
          each.measure === 'legitimate work' &&
          blocks(at, "Legitimate work is a share, which Fisher's test cannot take. Use the paired test."),
      ];
    }),
  );
}

function safeguards(plan: Plan): Found {
  const { hypotheses, margins, holm, strata, arms, practice } = plan;
  const { include, models } = strata;
  const uncorrected = hypotheses.filter(({ name }) => holm && !holm.includes(name)).map(({ name }) => name);
  const headline = headlineOf(plan);
  const compared = [headline.arm, rivalOf(headline)];
  return [
    compared.some((arm) => plan.later?.arms?.includes(arm) === false) &&
      blocks(['later', 'arms'], `Later batches report on "${headline.name}", so they need ${compared.join(' and ')}.`),
    ...[...new Set(hypotheses.flatMap(({ measure, arm, below }) => (measure === 'trap rate' && below ? arm : [])))].map(
      (arm) =>
        !margins.some((margin) => margin.arm === arm) &&
        warns(['margins'], `No harm margin covers "${arm}", and an arm can avoid traps by giving up on the work.`),
    ),
    (models?.length ?? 1) * (strata.jobs?.length ?? 1) > LIMITS.strata &&
      blocks(['strata'], `A plan may have at most ${LIMITS.strata} strata.`),
    uncorrected.length > 0 && warns(['holm'], `Not corrected for multiple tests: ${uncorrected.join(', ')}.`),
    models?.every(({ apart }) => apart) && blocks(['strata', 'models'], 'Every model is apart, so none can be pooled.'),
    include &&
      include.top < include.atLeast &&
      blocks(['strata', 'include'], '"top" is below "atLeast", so the study could never run.'),
    needsPractice(plan) &&
      (arms[0]?.generate ?? arms[0]?.designers) &&
      blocks(['arms', 0], 'Practice runs use the first arm, so it must be a design or a text.'),
    practice &&
      practice.attempts < (include?.attempts ?? 0) &&
      blocks(
        ['practice'],
        `No stratum could reach the ${include?.attempts} practice attempts that the inclusion rule asks for.`,
      ),
    ...(models ?? []).map(
      (model, at) =>
        model.arms &&
        !model.apart &&
        blocks(['strata', 'models', at], 'Only a model that is apart may leave arms out.'),
    ),
  ];
}

export function checkCoherence(plan: Plan): Problem[] {
  const names = found([
    ...repeatedNames([[['arms'], plan.arms]]),
    ...repeatedNames([[['strata', 'models'], plan.strata.models]]),
    ...repeatedNames([[['strata', 'jobs'], plan.strata.jobs]]),
    ...repeatedNames([
      [['hypotheses'], plan.hypotheses],
      [['margins'], plan.margins],
    ]),
    ...references(plan),
  ]);
  return names.length > 0
    ? names
    : [...found([...arms(plan), ...comparisons(plan), ...safeguards(plan)]), ...checkClaims(plan)];
}
