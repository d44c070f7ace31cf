import { TrapsealError } from './errors.ts';

export const MB = 1_000_000;

export const LIMITS = {
  items: 1_000_000,
  itemBytes: 10 * MB,
  setBytes: 4000 * MB,
  depth: 64,
  /** YAML that cannot be read in pieces. With the two limits below, it stays under 500 MB of memory. */
  yamlBytes: 20 * MB,
  yamlExpandedBytes: 80 * MB,
  /** The text in a workbook's cells. */
  workbookBytes: 120 * MB,
  yamlValues: 300_000,
  families: 100_000,
  statementBytes: 32 * MB,
  statementValues: 1_000_000,
  submissionBytes: 1000 * MB,
  submissionFiles: 200_000,
  replyBytes: 1 * MB,
  diffBytes: 50 * MB,
  candidates: 20_000,
  toolCalls: 10_000,
  /** Hook settings, or a list of tool names. */
  gateFileBytes: 10 * MB,
  reviewers: 255,
  repeats: 1000,
  /** Items times repeats, and families times repeats, in one run. */
  attempts: 10_000_000,
  scorecardRows: 100_000,
  studyAttempts: 1_000_000,
  strata: 500,
  planBytes: 1 * MB,
} as const;

export function tooLarge(what: string, limit: number, unit: string): TrapsealError {
  const amount = unit === 'bytes' ? `${limit / MB} MB` : `${limit.toLocaleString('en')} ${unit}`;
  return new TrapsealError('too-large', `${what} is over the limit of ${amount}.`);
}
