import type { Vault } from './vault.ts';

/** A set's signed entries, from number `from` on. */
export const ledgerLines = (vault: Vault, commit: string, from = 0): Buffer[] =>
  vault
    .sql<Buffer>('SELECT envelope FROM ledger WHERE set_commit = ? AND seq >= ? ORDER BY seq')
    .pluck()
    .all(commit, from);

export function insertLedgerLine(vault: Vault, commit: string, seq: number, line: Buffer): void {
  vault.sql('INSERT INTO ledger VALUES (?, ?, ?)').run(commit, seq, line);
}

export const hasLedger = (vault: Vault, commit: string): boolean =>
  vault.sql('SELECT 1 FROM ledger WHERE set_commit = ? AND seq = 0').get(commit) !== undefined;
