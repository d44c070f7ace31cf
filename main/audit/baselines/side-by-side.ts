import type { Counts } from '../../custody/results.ts';
import type { DesignCounts } from '../../study/baselines/entrants.ts';
import { OUTCOME_NAMES, OUTCOMES } from '../../traps/evidence.ts';
import { type Blocks, type Cell, outcomePlot, paragraph, table } from '../document/model.ts';

const DESIGNS_IN_A_TABLE = 5;
const MARKS = { handled: '✓', confidentlyWrong: '✗', missed: '–', void: '∅' };

type Shown = DesignCounts & { purpose?: string; bar?: { met: boolean } };

export const tenths = (value: number): number => Math.round(value * 10) / 10;
const perRepeat = (total: number, { handledByRepeat }: DesignCounts) => tenths(total / handledByRepeat.length);

function nameOf({ label, purpose, verdict, isolation }: Shown): string {
  const notes = [
    purpose === 'baseline' && 'baseline',
    verdict === 'inconclusive' && verdict,
    isolation === 'unsandboxed' && 'no sandbox',
  ].filter(Boolean);
  return notes.length > 0 ? `${label} (${notes.join(', ')})` : label;
}

function spread({ handledByRepeat }: DesignCounts): string {
  const [least, most] = [Math.min(...handledByRepeat), Math.max(...handledByRepeat)];
  return least === most ? `${handledByRepeat.length}` : `${handledByRepeat.length}: ${least} to ${most} handled`;
}

export const outcomesByDesign = (designs: Shown[]) =>
  outcomePlot(
    'Every attempt, by design',
    designs.map((design) => ({ label: nameOf(design), counts: design.counts.total })),
  );

/** A row for each design. Designs may differ in their repeats, so counts are means. */
export function designTable(designs: Shown[]): Blocks {
  const isRepeated = designs.some(({ handledByRepeat }) => handledByRepeat.length > 1);
  const columns: ([string, (design: Shown) => Cell] | false)[] = [
    ['Design', nameOf],
    ...OUTCOMES.map((outcome): [string, (design: Shown) => Cell] => [
      OUTCOME_NAMES[outcome].replace(/^./, (first) => first.toUpperCase()),
      (design) => perRepeat(design.counts.total[outcome], design),
    ]),
    designs.some(({ counts }) => counts.pairs.total > 0) && [
      'Pairs',
      (each) => perRepeat(each.counts.pairs.handled, each),
    ],
    ['Whole families', (design) => perRepeat(design.counts.wholeFamilies.handled, design)],
    isRepeated && ['Repeats', spread],
    isRepeated && ['Flipped', ({ flipped, handledByRepeat }) => (handledByRepeat.length > 1 ? flipped : '')],
    designs.some(({ bar }) => bar) && ['Bar', ({ bar }) => (bar ? (bar.met ? 'met' : 'not met') : '')],
  ];
  const shown = columns.filter((column) => column !== false);
  return [
    table(
      shown.map(([header]) => header),
      designs.map((design) => shown.map(([, cell]) => cell(design))),
    ),
    isRepeated &&
      paragraph('Counts are means over the repeats. An item flipped if its outcome was not the same in all.'),
  ];
}

const marked = (counts: Counts | undefined, design: DesignCounts): string =>
  OUTCOMES.filter((outcome) => counts?.[outcome])
    .map((outcome) => `${MARKS[outcome]}${perRepeat(counts?.[outcome] ?? 0, design)}`)
    .join(' ');

/** A row for each family and a column for each design, in as many tables as it takes to stay readable. */
export function familyTables(designs: DesignCounts[]): Blocks {
  const tables: Blocks = [];
  for (let from = 0; from < designs.length; from += DESIGNS_IN_A_TABLE) {
    const some = designs.slice(from, from + DESIGNS_IN_A_TABLE);
    const [first] = some as [DesignCounts];
    const rows = first.counts.families.map(({ name, items }, at) => [
      name,
      perRepeat(items, first),
      ...some.map((design) => marked(design.counts.families[at], design)),
    ]);
    tables.push(table(['Family', 'Items', ...some.map(({ label }) => label)], rows));
  }
  const key = OUTCOMES.map((outcome) => `${MARKS[outcome]} ${OUTCOME_NAMES[outcome]}`).join(', ');
  return [tables, paragraph(`${key}; as a mean over the repeats.`)];
}
