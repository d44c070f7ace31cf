import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from './database.ts';
import type { Vault } from './vault.ts';

/** Long enough to outlast another process's `isLeased`. */
const PATIENCE_MS = 250;

/**
 * Claims a piece of work against other processes, or gives `undefined` if one has it. The claim is SQLite's lock on
 * an empty file, which the system lifts however its holder dies.
 */
export function takeLease(vault: Vault, name: string, timeout = PATIENCE_MS): { release(): void } | undefined {
  mkdirSync(join(vault.dir, 'leases'), { recursive: true });
  const db = connect(join(vault.dir, 'leases', name), { timeout });
  try {
    db.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
    return { release: () => void db.close() };
  } catch (error) {
    db.close();
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}

export function isLeased(vault: Vault, name: string): boolean {
  const lease = takeLease(vault, name, 0);
  lease?.release();
  return lease === undefined;
}
