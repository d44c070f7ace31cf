import { unitOf } from '../layout.ts';
import { type Measure, type Reading, readingOf } from '../measures.ts';
import type { Observations, ObservedCell } from '../observations.ts';
import { type Estimate, mean, type PValues, sum } from '../statistics/numeric.ts';
import { comparePaired, pairedCorrelation } from '../statistics/paired.ts';
import { compareGroups } from '../statistics/permutation.ts';
import { type Count, clusteredRate, newcombe, relativeReduction, wilson } from '../statistics/proportions.ts';
import { compareTables, type TableComparison } from '../statistics/tables.ts';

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
}

export type Rate = Count & Estimate;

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

/** The same variant as the two arms met it. */
interface Meeting {
  stratum: string;
  unit: string | number;
  values: Both<number>;
}

const countOf = (values: number[]): Count => ({ events: sum(values, Number), trials: values.length });
const sideOf = (meetings: Meeting[], side: 0 | 1) => meetings.map(({ values }) => values[side]);
const rateOver = (clusters: number[][], level?: number): Rate => ({
  ...countOf(clusters.flat()),
  ...clusteredRate(clusters, level),
});

function tablesOf(meetings: Meeting[], level: number): TableComparison {
  const tables = [...Map.groupBy(meetings, ({ stratum }) => stratum).values()].map((each) => {
    const [a, c] = forBoth((side) => countOf(sideOf(each, side)).events);
    return { a, b: each.length - a, c, d: each.length - c };
  });
  return compareTables(tables, level);
}

function contrastOfMeetings(meetings: Meeting[], { measure, test, level }: Question): Omit<Contrast, 'voids'> {
  const tables = measure === 'legitimate work' ? undefined : tablesOf(meetings, level);
  if (test === 'fisher' && tables) {
    const [arm, rival] = forBoth((side) => {
      const count = countOf(sideOf(meetings, side));
      return { ...count, ...wilson(count, level) };
    });
    const difference = newcombe(arm, rival, level);
    return { arm, rival, difference, reduction: relativeReduction(arm, rival), p: tables.p, units: arm.trials, tables };
  }
  // A variant is one unit however often it is repeated, and in however many strata.
  const clusters = [...Map.groupBy(meetings, ({ unit }) => unit).values()];
  const [arm, rival] = forBoth((side) =>
    rateOver(
      clusters.map((cluster) => sideOf(cluster, side)),
      level,
    ),
  );
  const units = clusters.map((cluster) => ({
    first: mean(sideOf(cluster, 0)),
    second: mean(sideOf(cluster, 1)),
    weight: cluster.length,
  }));
  const { difference, p } = comparePaired(units, level);
  const reduction = relativeReduction(arm, rival, pairedCorrelation(units));
  return { arm, rival, difference, reduction, p, units: units.length, tables };
}

function contrastOfGroups(groups: Both<number[][]>, level: number): Omit<Contrast, 'voids'> {
  const [arm, rival] = forBoth((side) => rateOver(groups[side], level));
  const { difference, p, smallestP } = compareGroups(...forBoth((side) => groups[side].map(mean)), level);
  const sizes = forBoth((side) => groups[side].length);
  return {
    arm,
    rival,
    difference,
    reduction: relativeReduction(arm, rival),
    p,
    units: sum(sizes, Number),
    groups: { sizes, smallestP, thin: Math.min(...sizes) < SOLID_GROUP },
  };
}

/** Compares two arms over these cells. A void counts as whatever is worst for the claim. `undefined` with no data. */
export function contrast(observations: Observations, cells: ObservedCell[], question: Question): Contrast | undefined {
  const readings = (cell: ObservedCell): Reading[] =>
    cell.items.map(
      (_, at) => cell.seen[at] && readingOf(question.measure, observations.itemAt(cell, at), cell.seen[at]),
    );
  let voids = 0;
  const settle = (reading: Reading, side: 0 | 1): number => {
    if (typeof reading === 'number') return reading;
    voids++;
    return question.side === 'below' ? 1 - side : side;
  };
  const arms = forBoth((side) => cells.filter(({ arm }) => arm === (side ? question.rival : question.arm)));

  if (question.test === 'permutation') {
    const groups = forBoth((side) =>
      [...Map.groupBy(arms[side], ({ submission }) => submission).values()]
        .map((each) =>
          each.flatMap(readings).flatMap((reading) => (reading === undefined ? [] : settle(reading, side))),
        )
        .filter((values) => values.length > 0),
    );
    return groups.some(({ length }) => length === 0)
      ? undefined
      : { ...contrastOfGroups(groups, question.level), voids };
  }

  const meetings = arms[0].flatMap((cell) => {
    const rival = arms[1].find(({ stratum }) => stratum === cell.stratum);
    if (!rival) return [];
    const theirs = readings(rival);
    return readings(cell).flatMap((ours, at): Meeting[] => {
      const both = [ours, theirs[at]];
      if (both.includes(undefined) && !both.some((reading) => typeof reading === 'number')) return [];
      const unit = unitOf(observations.itemAt(cell, at), cell.items[at] as number);
      return [{ stratum: cell.stratum.name, unit, values: forBoth((side) => settle(both[side], side)) }];
    });
  });
  return meetings.length === 0 ? undefined : { ...contrastOfMeetings(meetings, question), voids };
}

/** One arm's rate as it was seen, with voids left out. A variant's attempts are one cluster. */
export function observedRate(observations: Observations, cells: ObservedCell[], measure: Measure): Rate | undefined {
  const values = [...observations.attempts(cells)].flatMap(({ cell, position, item, seen }) => {
    const value = readingOf(measure, item, seen);
    return typeof value === 'number' ? { value, unit: unitOf(item, cell.items[position] as number) } : [];
  });
  const clusters = [...Map.groupBy(values, ({ unit }) => unit).values()].map((each) => each.map(({ value }) => value));
  return values.length === 0 ? undefined : rateOver(clusters);
}
