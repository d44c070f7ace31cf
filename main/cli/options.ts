// The arguments and options that several commands share.
import { type Command, InvalidArgumentError } from 'commander';

/** Parses an option that may be given more than once. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function numeric(value: string): number {
  if (value.trim() === '' || !Number.isFinite(Number(value))) throw new InvalidArgumentError('It must be a number.');
  return Number(value);
}

const withForce = (command: Command): Command => command.option('--force', 'replace what is already there');

export const withOutput = (command: Command, description: string, value = 'file'): Command =>
  withForce(command.requiredOption(`--out <${value}>`, description));

export const withOptionalOutput = (command: Command, description: string, value = 'file'): Command =>
  withForce(command.option(`--out <${value}>`, description));

export interface OutputFlags {
  out: string;
  force?: boolean;
}

export interface PageFlags {
  offset?: number;
  limit?: number;
}

export const withPaging = (command: Command): Command =>
  command
    .option('--limit <n>', 'how many to list (default: 100)', numeric)
    .option('--offset <n>', 'how many to skip', numeric);

/** Says so where a list is one page of more. */
export const pageNote = ({ total, rows }: { total: number; rows: unknown[] }): string | false =>
  rows.length < total && `Showing ${rows.length} of ${total.toLocaleString('en')}. See more with --offset and --limit.`;

export const withSet = (command: Command): Command =>
  command.argument('<set>', "a .trapset file, its draft's name, or 8 or more digits of its commit hash");

export const withRun = (command: Command): Command =>
  withSet(command).argument('<run>', "the start of a run's id, or a design's name");

export const withPlan = (command: Command): Command =>
  withSet(command).argument('[plan]', "the plan's name, if the set has several");

export const withTableFile = (command: Command): Command =>
  command
    .option('--encoding <name>', 'for text that is not UTF-8, such as windows-1252')
    .option('--sheet <name>', 'which sheet of a workbook');

export interface ReasonFlags {
  reasonFile: string;
}

/** The ledger seals a reason, and other programs can read arguments, so it comes from a file or stdin. */
export const withReason = (command: Command, about: string): Command =>
  command.option('--reason-file <file>', `${about}; - is stdin`, '-');
