import { OUTCOME_NAMES, OUTCOMES, type Outcome } from '../../traps/evidence.ts';
import type { EstimatePlot } from './estimates.ts';

export { estimatePlot } from './estimates.ts';

/** A document is data, and every string in it is plain text. Only a renderer makes markup. */
export interface Document {
  title: string;
  subtitle?: string;
  blocks: Block[];
}

export type Span = string | { strong: string } | { code: string };
export type Inline = Span | Span[];
export type Cell = Inline | number;
export type Tone = 'good' | 'bad' | 'neutral';

export interface Check {
  label: string;
  result: 'pass' | 'fail' | 'skipped';
  detail?: string;
}

export interface Table {
  type: 'table';
  header: string[];
  rows: Cell[][];
  /** For each column, whether it is set to the right. */
  numeric: boolean[];
}

export interface OutcomePlot {
  type: 'outcomes';
  caption: string;
  rows: { label: string; counts: Record<Outcome, number> }[];
}

export type Block =
  | { type: 'heading'; text: string; level: 2 | 3 }
  | { type: 'paragraph'; text: Inline }
  | { type: 'callout'; text: Inline; tone: Tone }
  | { type: 'facts'; facts: [label: string, value: Inline][] }
  | { type: 'list'; items: Inline[] }
  | Table
  | { type: 'checklist'; checks: Check[] }
  | { type: 'code'; text: string }
  | OutcomePlot
  | EstimatePlot;

/** Blocks in any nesting. Falsy ones are left out. */
export type Blocks = (Block | false | undefined | Blocks)[];

export const flatten = (blocks: Blocks): Block[] =>
  blocks.flatMap((each) => (Array.isArray(each) ? flatten(each) : each || []));

export const document = (title: string, subtitle: string | undefined, blocks: Blocks): Document => ({
  title,
  subtitle,
  blocks: flatten(blocks),
});

export const heading = (text: string, level: 2 | 3 = 2): Block => ({ type: 'heading', text, level });
export const paragraph = (...text: Span[]): Block => ({ type: 'paragraph', text });
export const callout = (tone: Tone, ...text: Span[]): Block => ({ type: 'callout', tone, text });
export const list = (items: Inline[]): Block => ({ type: 'list', items });
export const checklist = (checks: Check[]): Block => ({ type: 'checklist', checks });
export const codeBlock = (text: string): Block => ({ type: 'code', text });

const FIGURE = /^(< |[−+])?[\d.,]+%?$/;
const isFigure = (cell: Cell = '') => typeof cell === 'string' && FIGURE.test(cell);

/** A column is numeric if it holds a number, or only figures such as "12.5%". */
export function table(header: string[], rows: Cell[][]): Table {
  const numeric = header.map(
    (_, at) => rows.some((row) => typeof row[at] === 'number') || (at > 0 && rows.every((row) => isFigure(row[at]))),
  );
  return { type: 'table', header, rows, numeric };
}

/** Labelled values. Those without a value are left out. */
export const facts = (values: Record<string, Inline | false | undefined>): Block => ({
  type: 'facts',
  facts: Object.entries(values).flatMap(([label, value]): [string, Inline][] => (value ? [[label, value]] : [])),
});

export const outcomePlot = (caption: string, rows: OutcomePlot['rows']): Block => ({ type: 'outcomes', caption, rows });

export const spansOf = (cell: Cell): Span[] => (typeof cell === 'number' ? [cell.toLocaleString('en')] : [cell].flat());

export const CHECK_WORDS: Record<Check['result'], string> = { pass: 'Pass', fail: 'Fail', skipped: 'Not checked' };

/** A plot's numbers, for where it cannot be drawn. */
export const tableBehind = (plot: OutcomePlot | EstimatePlot): Table =>
  plot.type === 'outcomes'
    ? table(
        ['', ...OUTCOMES.map((each) => OUTCOME_NAMES[each])],
        plot.rows.map(({ label, counts }) => [label, ...OUTCOMES.map((each) => counts[each])]),
      )
    : table(
        ['', plot.unit === 'points' ? 'Percentage points' : 'Estimate', 'Interval'],
        plot.rows.map(({ label, value, interval }) => [label, value, interval]),
      );
