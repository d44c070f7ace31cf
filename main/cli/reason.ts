import { readFileSync } from 'node:fs';
import type { Command } from 'commander';

export interface ReasonFlags {
  reasonFile: string;
}

/** The ledger seals a reason, and other programs can read arguments, so it comes from a file or stdin. */
export const withReason = (command: Command, about: string): Command =>
  command.option('--reason-file <file>', `${about} (- is stdin)`, '-');

export function reasonFrom({ reasonFile }: ReasonFlags): string {
  if (reasonFile === '-' && process.stdin.isTTY) process.stderr.write('Type the reason, then press Ctrl-D.\n');
  return readFileSync(reasonFile === '-' ? 0 : reasonFile, 'utf8');
}
