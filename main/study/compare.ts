import { TrapsealError } from '../base/errors.ts';
import type { Json } from '../base/json.ts';
import { LIMITS, tooLarge } from '../base/limits.ts';
import type { Work } from '../base/work.ts';
import { foldCase } from '../traps/answer.ts';
import { readRows } from '../traps/import/rows/index.ts';
import { type About, badLine, type Row } from '../traps/import/rows/row.ts';
import { type Count, newcombe, wilson } from './statistics/proportions.ts';
import { commonOddsRatio, compareTables, fisherExact, type Table } from './statistics/tables.ts';

export interface Comparing {
  file: string;
  measure: string;
  arms: [string, string];
  armColumn: string;
  by: string[];
  encoding?: string;
  sheet?: string;
}

const MOST_NAMED = 12;

const textOf = (value: Json | undefined) =>
  typeof value === 'object' ? JSON.stringify(value) : String(value ?? '').trim();

function eventIn(row: Row, measure: string): number | undefined {
  const text = textOf(row.get(measure));
  if (/^(1([.,]0+)?(e\+?0+)?|true|yes|y)$/i.test(text)) return 1;
  if (/^(0([.,]0+)?(e\+?0+)?|false|no|n)$/i.test(text)) return 0;
  if (/^(|n\/?a)$/i.test(text)) return undefined;
  throw badLine(row.line, `has a "${measure}" that is not 0 or 1`, 'Use 0 and 1, true and false, or yes and no.');
}

async function countRows({ file, measure, arms, armColumn, by, ...reading }: Comparing, work: Work) {
  // Letter case does not tell arms apart, unless it is all that does.
  const fold = foldCase(arms[0]) === foldCase(arms[1]) ? String : foldCase;
  const wanted = arms.map((arm) => fold(arm));
  const strata = new Map<string, { name: string; counts: [Count, Count] }>();
  const [present, about]: [Set<string>, About] = [new Set(), { notes: [] }];
  const columns = [measure, armColumn, ...by];
  let [blank, checked] = [0, false];
  for await (const rows of readRows(file, { ...reading, expected: columns }, work, about)) {
    for (const row of rows) {
      if (!checked) for (const column of columns) row.header.require(column);
      checked = true;
      const arm = textOf(row.get(armColumn));
      if (arm && present.size < MOST_NAMED) present.add(arm.slice(0, 40));
      const side = wanted.indexOf(fold(arm));
      if (side === -1) continue;
      const event = eventIn(row, measure);
      blank += Number(event === undefined);
      if (event === undefined) continue;
      const parts = by.map((column) => textOf(row.get(column)) || '(blank)');
      const key = foldCase(JSON.stringify(parts));
      const none = () => ({ events: 0, trials: 0 });
      const stratum = strata.get(key) ?? { name: parts.join(' / ') || 'all', counts: [none(), none()] };
      if (strata.set(key, stratum).size > LIMITS.families) throw tooLarge('The table', LIMITS.families, 'strata');
      const count = stratum.counts[side] as Count;
      count.events += event;
      count.trials++;
    }
  }
  const missing = arms.find((_, side) => ![...strata.values()].some(({ counts }) => counts[side]?.trials));
  if (missing !== undefined) {
    const hint = present.size > 0 ? `The column holds: ${[...present].join(', ')}.` : undefined;
    throw new TrapsealError(
      'bad-input',
      `No row has "${missing}" under "${armColumn}" and a value for "${measure}".`,
      hint,
    );
  }
  return { strata: [...strata.values()], blank, notes: about.notes };
}

const tableOf = ([first, second]: [Count, Count]): Table => ({
  a: first.events,
  b: first.trials - first.events,
  c: second.events,
  d: second.trials - second.events,
});

/** The first arm against the second on a 0/1 measure, with every row taken as independent. */
export async function compareRows(comparing: Comparing, work: Work) {
  const { strata: all, blank, notes } = await countRows(comparing, work);
  const strata = all.filter(({ counts }) => counts.every(({ trials }) => trials > 0));
  if (strata.length === 0) throw new TrapsealError('bad-input', 'No stratum holds rows of both arms.');
  const { test, p, oddsRatio } = compareTables(strata.map(({ counts }) => tableOf(counts)));
  return {
    measure: comparing.measure,
    arms: comparing.arms,
    strata: strata.map(({ name, counts }) => ({
      name,
      rates: counts.map((count) => ({ ...count, ...wilson(count) })),
      difference: newcombe(...counts),
      oddsRatio: commonOddsRatio([tableOf(counts)]),
      p: fisherExact(tableOf(counts)).twoSided,
    })),
    pooled: { test, oddsRatio: oddsRatio.estimate, low: oddsRatio.low, high: oddsRatio.high, p: p.twoSided },
    leftOut: { blankRows: blank, oneArmStrata: all.length - strata.length },
    notes,
  };
}

export type Comparison = Awaited<ReturnType<typeof compareRows>>;
