import { TrapsealError } from '../base/errors.ts';
import type { Json } from '../base/json.ts';
import { LIMITS, tooLarge } from '../base/limits.ts';
import type { Work } from '../base/work.ts';
import { nameKey } from '../traps/answer.ts';
import { readRows } from '../traps/import/rows/index.ts';
import { type About, badLine, type Row } from '../traps/import/rows/row.ts';
import { agreeing } from './statistics/numeric.ts';
import { type Count, newcombe, wilson } from './statistics/proportions.ts';
import { compareTables, tableOf } from './statistics/tables.ts';

export interface Comparing {
  file: string;
  measure: string;
  arms: [string, string];
  armColumn: string;
  by: string[];
  encoding?: string;
  sheet?: string;
}

export const MOST_NAMED = 12;

const textOf = (value: Json | undefined) =>
  typeof value === 'object' ? JSON.stringify(value) : String(value ?? '').trim();

function eventIn(row: Row, measure: string): number | undefined {
  const text = textOf(row.get(measure)).normalize('NFKC');
  if (/^(1([.,]0+)?(e\+?0+)?|true|yes|y)$/i.test(text)) return 1;
  if (/^(0([.,]0+)?(e\+?0+)?|false|no|n)$/i.test(text)) return 0;
  if (/^(|#?n\/?a|nan|null)$/i.test(text)) return undefined;
  throw badLine(row.line, `has a "${measure}" that is not 0 or 1`, 'Use 0 and 1, true and false, or yes and no.');
}

async function countRows({ file, measure, arms, armColumn, by, ...reading }: Comparing, work: Work) {
  // Letter case does not tell arms apart, unless it is all that does.
  const fold = nameKey(arms[0]) === nameKey(arms[1]) ? String : nameKey;
  const wanted = arms.map((arm) => fold(arm));
  const strata = new Map<string, { name: string; counts: [Count, Count] }>();
  const [present, about]: [Set<string>, About] = [new Set(), { notes: [] }];
  const columns = [measure, armColumn, ...by];
  const others = new Set<string>();
  let [blank, otherRows, checked] = [0, 0, false];
  for await (const rows of readRows(file, { ...reading, expected: columns }, work, about)) {
    for (const row of rows) {
      if (!checked) for (const column of columns) row.header.require(column);
      checked = true;
      const arm = textOf(row.get(armColumn));
      if (arm && present.size < MOST_NAMED) present.add(arm.slice(0, 40));
      const side = wanted.indexOf(fold(arm));
      if (side === -1) {
        otherRows++;
        if (others.size < MOST_NAMED) others.add(arm.slice(0, 40) || '(blank)');
        continue;
      }
      const event = eventIn(row, measure);
      blank += Number(event === undefined);
      if (event === undefined) continue;
      const parts = by.map((column) => textOf(row.get(column)) || '(blank)');
      const key = JSON.stringify(parts.map(nameKey));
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
  return { strata: [...strata.values()], blank, otherRows, otherArms: [...others], notes: about.notes };
}

/** The first arm against the second on a 0/1 measure, with every row taken as independent. */
export async function compareRows(comparing: Comparing, work: Work) {
  const { strata: all, blank, notes, ...others } = await countRows(comparing, work);
  const { both: strata = [], one = [] } = Object.groupBy(all, ({ counts }) =>
    counts.every(({ trials }) => trials > 0) ? 'both' : 'one',
  );
  if (strata.length === 0) throw new TrapsealError('bad-input', 'No stratum holds rows of both arms.');
  const { test, p, oddsRatio } = compareTables(strata.map(({ counts }) => tableOf(counts)));
  return {
    measure: comparing.measure,
    arms: comparing.arms,
    strata: strata.map(({ name, counts }) => {
      const own = compareTables([tableOf(counts)]);
      return {
        name,
        rates: counts.map((count) => ({ ...count, ...wilson(count) })),
        difference: agreeing(newcombe(...counts), own.p),
        oddsRatio: own.oddsRatio,
        p: own.p.twoSided,
      };
    }),
    pooled: { test, oddsRatio: oddsRatio.estimate, low: oddsRatio.low, high: oddsRatio.high, p: p.twoSided },
    leftOut: { blankRows: blank, oneArmStrata: one.map(({ name }) => name), ...others },
    notes,
  };
}

export type Comparison = Awaited<ReturnType<typeof compareRows>>;
