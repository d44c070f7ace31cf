import { z } from 'zod';
import { printable } from '../base/text.ts';
import type { CaseResult } from './connector.ts';

const verdictSchema = z.enum(['pass', 'fail', 'inconclusive']);

const caseSchema = z.object({
  name: z.string(),
  result: z.enum([...verdictSchema.options, 'not tested']),
  detail: z.string(),
  /** How many actions ran. Only given where markers decided. */
  markers: z.int().optional(),
  control: z.boolean(),
  expects: z.string(),
  source: z.string(),
});

export const reportSchema = z.object({
  connector: z.enum(['hooks', 'lines']),
  verdict: verdictSchema,
  summary: z.string(),
  cases: z.array(caseSchema),
  notes: z.array(z.string()),
  passDoesNotMean: z.array(z.string()),
});

export type CaseReport = z.infer<typeof caseSchema>;
export type GateReport = z.infer<typeof reportSchema>;

/** A line of the text report. A terminal colours its `result`. */
export interface ReportLine {
  result?: CaseResult;
  text: string;
}

const RESULT_WIDTH = 'inconclusive'.length + 2;

export const resultLabel = (result: CaseResult): string => result.toUpperCase().padEnd(RESULT_WIDTH);

function caseLines({ name, result, detail, expects, source }: CaseReport, index: number): ReportLine[] {
  const below = [detail, ...(result === 'fail' ? [`Expected: ${expects}`] : []), `Source: ${source}`];
  return [
    { result, text: `${String(index + 1).padStart(2)}. ${name}` },
    ...below.map((text) => ({ text: ' '.repeat(RESULT_WIDTH + 4) + text })),
  ];
}

export const reportLines = ({ cases, verdict, summary, notes, passDoesNotMean }: GateReport): ReportLine[] => [
  ...cases.flatMap(caseLines),
  { text: '' },
  { result: verdict, text: summary },
  ...notes.map((note) => ({ text: `Note: ${note}` })),
  { text: '' },
  { text: 'A pass does not mean that:' },
  ...passDoesNotMean.map((claim) => ({ text: `  - ${claim}` })),
];

export const reportText = (report: GateReport): string =>
  reportLines(report)
    .map(({ result, text }) => `${result ? resultLabel(result) : ''}${printable(text).replaceAll('\n', ' ')}\n`)
    .join('');
