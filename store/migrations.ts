import type { Database } from 'better-sqlite3';
import { TrapsealError } from '../main/base/errors.ts';

/** Entry n takes a vault from version n to n + 1. A released entry is never edited. */
const MIGRATIONS = [
  `CREATE TABLE owner (
     id INTEGER PRIMARY KEY CHECK (id = 1), person TEXT NOT NULL, stretching TEXT NOT NULL, keys BLOB NOT NULL
   ) STRICT;
   CREATE TABLE people (fingerprint TEXT PRIMARY KEY, person TEXT NOT NULL, tag BLOB NOT NULL) STRICT;
   CREATE TABLE documents (
     collection TEXT NOT NULL, key TEXT NOT NULL, body BLOB NOT NULL, PRIMARY KEY (collection, key)
   ) STRICT;
   CREATE TABLE pages (
     list TEXT NOT NULL, first INTEGER NOT NULL, slots INTEGER NOT NULL, filled INTEGER NOT NULL,
     revision INTEGER NOT NULL, body BLOB NOT NULL, PRIMARY KEY (list, first)
   ) STRICT;
   CREATE INDEX page_sizes ON pages (list, first, slots, filled, revision);
   CREATE TABLE files (
     id TEXT PRIMARY KEY, kind TEXT NOT NULL, set_commit TEXT NOT NULL, body TEXT, envelope BLOB NOT NULL
   ) STRICT;
   CREATE INDEX files_by_set ON files (set_commit, kind);
   CREATE TABLE ledger (
     set_commit TEXT NOT NULL, seq INTEGER NOT NULL, envelope BLOB NOT NULL, PRIMARY KEY (set_commit, seq)
   ) STRICT;
   CREATE TABLE attempts (id INTEGER PRIMARY KEY, run TEXT NOT NULL, body BLOB NOT NULL) STRICT;
   CREATE INDEX attempts_by_run ON attempts (run);
   CREATE TABLE answered (run TEXT PRIMARY KEY, lines INTEGER NOT NULL) STRICT;`,
];

const versionOf = (db: Database) => db.pragma('user_version', { simple: true }) as number;

export function refuseNewer(db: Database, migrations = MIGRATIONS): void {
  if (versionOf(db) <= migrations.length) return;
  throw new TrapsealError(
    'newer-format',
    `This vault has version ${versionOf(db)}; this Trapseal reads up to ${migrations.length}. It was left untouched.`,
    'Update Trapseal.',
  );
}

export function migrate(db: Database, migrations = MIGRATIONS): void {
  if (versionOf(db) === migrations.length) return;
  db.transaction(() => {
    refuseNewer(db, migrations);
    for (const step of migrations.slice(versionOf(db))) db.exec(step);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}
