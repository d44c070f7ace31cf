import { type Stratum, unitOf } from '../layout.ts';
import { type Measure, type Reading, readingOf } from '../measures.ts';
import type { Observations, ObservedCell } from '../observations.ts';
import { type Alike, boundedMean } from '../statistics/bounded-mean.ts';
import { agreeing, type Estimate, type PValues, sum } from '../statistics/numeric.ts';
import { comparePaired, pairedCorrelation } from '../statistics/paired.ts';
import { compareGroups } from '../statistics/permutation.ts';
import { type Count, newcombe, relativeReduction, totalOf, wilson } from '../statistics/proportions.ts';
import { compareTables, type TableComparison, tableOf } from '../statistics/tables.ts';
import { type Clusters, clustersOf, type Rate, rateOver } from './rates.ts';

/** Fewer designers than this in a group are thin evidence about a method. */
export const SOLID_GROUP = 5;

/** What is claimed of `arm`: that on this measure it lies on this side of `rival`. */
export interface Question {
  measure: Measure;
  arm: string;
  rival: string;
  side: 'below' | 'above';
  test: 'paired' | 'fisher' | 'permutation';
  /** Of the two-sided intervals. */
  level: number;
  /** A margin is decided by the interval of the difference, which must then hold its level and not just come near it. */
  isMargin?: boolean;
}

/** Two arms on one measure. Differences are the arm less its rival. */
export interface Contrast {
  arm: Rate;
  rival: Rate;
  difference: Estimate;
  reduction?: Estimate;
  /** From the question's test. */
  p: PValues;
  /** How many independent things the test counted: variants, attempts or designers. */
  units: number;
  voids: number;
  /** With every attempt taken as independent. Absent for a share, and for groups of designers. */
  tables?: TableComparison;
  groups?: { sizes: Both<number>; smallestP: number; thin: boolean };
}

type Both<T> = [arm: T, rival: T];
const forBoth = <T>(of: (side: 0 | 1) => T): Both<T> => [of(0), of(1)];

/** What each arm scored over the same attempts. */
interface Paired {
  trials: number;
  first: number;
  second: number;
}

/** The attempts at which two arms met, added up as they come: a large study has too many to keep a list of. */
class Meetings {
  /** A variant is one unit however often it is repeated, and in however many strata. */
  readonly units = new Map<string | number, Paired>();
  readonly strata = new Map<Stratum, Paired>();
  /** At how many attempts the arms differed by each amount. */
  readonly gaps = new Map<number, Alike>();

  add(stratum: Stratum, unit: string | number, first: number, second: number): void {
    for (const sums of [entry(this.units, unit, unmet), entry(this.strata, stratum, unmet)]) {
      sums.trials++;
      sums.first += first;
      sums.second += second;
    }
    entry(this.gaps, first - second, () => ({ value: first - second, weight: 1, times: 0 })).times++;
  }
}

const unmet = (): Paired => ({ trials: 0, first: 0, second: 0 });

function entry<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  return map.get(key) ?? (map.set(key, make()).get(key) as Value);
}

const sideOf = ({ trials, first, second }: Paired, side: 0 | 1): Count => ({ events: side ? second : first, trials });
const gapOf = (arm: Count, rival: Count): Alike => ({
  value: arm.events / arm.trials - rival.events / rival.trials,
  weight: arm.trials + rival.trials,
  times: 1,
});

function contrastOfMeetings(meetings: Meetings, { measure, test, level, isMargin }: Question): Omit<Contrast, 'voids'> {
  const strata = [...meetings.strata.values()];
  const tables =
    measure === 'legitimate work'
      ? undefined
      : compareTables(
          strata.map((sums) => tableOf(forBoth((side) => sideOf(sums, side)))),
          level,
        );
  const reductionOf = (arm: Rate, rival: Rate, p: PValues, correlation?: number) => {
    const reduction = relativeReduction(arm, rival, correlation);
    return reduction && agreeing(reduction, p, level);
  };
  if (test === 'fisher' && tables) {
    const { p } = tables;
    const [arm, rival] = forBoth((side) => {
      const count = totalOf(strata.map((sums) => sideOf(sums, side)));
      return { ...count, ...wilson(count, level) };
    });
    const difference = agreeing(newcombe(arm, rival, level), p, level);
    if (isMargin) Object.assign(difference, boundedMean([...meetings.gaps.values()], level));
    return { arm, rival, difference, reduction: reductionOf(arm, rival, p), p, units: arm.trials, tables };
  }
  const clusters = [...meetings.units.values()];
  const [arm, rival] = forBoth((side) =>
    rateOver(
      clusters.map((sums) => sideOf(sums, side)),
      level,
    ),
  );
  const units = clusters.map(({ trials, first, second }) => ({
    first: first / trials,
    second: second / trials,
    weight: trials,
  }));
  const { difference, p } = comparePaired(units, level);
  if (isMargin) {
    const gaps = clusters.map((sums) => gapOf(sideOf(sums, 0), sideOf(sums, 1)));
    Object.assign(difference, boundedMean(gaps, level));
  }
  const reduction = reductionOf(arm, rival, p, pairedCorrelation(units));
  return { arm, rival, difference, reduction, p, units: units.length, tables };
}

function contrastOfGroups(groups: Both<Count[]>, level: number): Omit<Contrast, 'voids'> {
  const [arm, rival] = forBoth((side) => rateOver(groups[side], level));
  const means = forBoth((side) => groups[side].map(({ events, trials }) => events / trials));
  const { difference, p, smallestP } = compareGroups(...means, level);
  const sizes = forBoth((side) => groups[side].length);
  // The rates' own intervals are too narrow for a handful of designers, so this goes by the test's.
  const share = (shift: number) => Math.min(1, -shift / rival.estimate);
  const reduction = { estimate: share(difference.estimate), low: share(difference.high), high: share(difference.low) };
  return {
    arm,
    rival,
    difference,
    reduction: rival.estimate > 0 ? reduction : undefined,
    p,
    units: sum(sizes, Number),
    groups: { sizes, smallestP, thin: Math.min(...sizes) < SOLID_GROUP },
  };
}

/** Designers who all score alike give a shift no width, however few variants they met. So the variants have a say too. */
function widened({ estimate, low, high }: Estimate, [arm, rival]: Both<Clusters>, level: number): Estimate {
  const gaps = [...arm].flatMap(([unit, count]) => {
    const other = rival.get(unit);
    return other ? gapOf(count, other) : [];
  });
  const overVariants = gaps.length > 0 ? boundedMean(gaps, level) : { low: -1, high: 1 };
  return { estimate, low: Math.min(low, overVariants.low), high: Math.max(high, overVariants.high) };
}

/** Compares two arms over these cells. A void counts as whatever is worst for the claim. `undefined` with no data. */
export function contrast(observations: Observations, cells: ObservedCell[], question: Question): Contrast | undefined {
  const { measure, level } = question;
  let voids = 0;

  const settle = (reading: Reading, side: 0 | 1): number => {
    if (typeof reading === 'number') return reading;
    voids++;
    return question.side === 'below' ? 1 - side : side;
  };
  const arms = forBoth((side) => cells.filter(({ arm }) => arm === (side ? question.rival : question.arm)));

  if (question.test === 'permutation') {
    const groups = forBoth((side) => [
      ...clustersOf(observations, arms[side], 'designer', measure, (reading) => settle(reading, side)).values(),
    ]);
    if (groups.some(({ length }) => length === 0)) return undefined;
    const found = { ...contrastOfGroups(groups, level), voids };
    if (!question.isMargin) return found;
    const variants = forBoth((side) =>
      clustersOf(observations, arms[side], 'variant', measure, (reading) => settle(reading, side)),
    );
    return { ...found, difference: widened(found.difference, variants, level) };
  }
  const meetings = new Meetings();
  const rivals = new Map(arms[1].map((cell) => [cell.stratum, cell]));
  for (const { cell, position, item, seen } of observations.attempts(arms[0])) {
    const other = rivals.get(cell.stratum)?.seen[position];
    if (!other) continue;
    const both = [readingOf(measure, item, seen), readingOf(measure, item, other)];
    if (both.includes(undefined) && !both.some((reading) => typeof reading === 'number')) continue;
    meetings.add(cell.stratum, unitOf(item, cell.items[position] as number), settle(both[0], 0), settle(both[1], 1));
  }
  return meetings.units.size === 0 ? undefined : { ...contrastOfMeetings(meetings, question), voids };
}
