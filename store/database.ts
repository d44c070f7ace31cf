import { existsSync, mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type BetterSqlite from 'better-sqlite3';
import { migrate, refuseNewer } from './migrations.ts';

export type Database = BetterSqlite.Database;

/** Loaded on first use, so that commands which need no vault do not pay for it. */
export function connect(path: string, options?: BetterSqlite.Options): Database {
  const Sqlite: typeof BetterSqlite = createRequire(import.meta.url)('better-sqlite3');
  return new Sqlite(path, options);
}

export const defaultVaultDir = (): string => process.env.TRAPSEAL_VAULT || join(homedir(), '.trapseal');

export const databasePath = (dir: string): string => join(dir, 'vault.db');

export function openDatabase(dir: string): Database {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  const db = connect(databasePath(dir), { timeout: 30_000 });
  try {
    refuseNewer(db);
    db.pragma('page_size = 16384');
    db.pragma('journal_mode = WAL');
    db.pragma('synchronous = FULL');
    db.pragma('temp_store = MEMORY');
    migrate(db);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Reads what a vault holds in the clear, which is public facts only. Gives `undefined` where there is no vault. */
export function peek<T>(dir: string, read: (db: Database) => T): T | undefined {
  if (!existsSync(databasePath(dir))) return undefined;
  const db = openDatabase(dir);
  try {
    return read(db);
  } finally {
    db.close();
  }
}

/** The owner's public identity, as the JSON that was stored. */
export const ownerJson = (db: Database): string | undefined =>
  db.prepare<[], string>('SELECT person FROM owner').pluck().get();
