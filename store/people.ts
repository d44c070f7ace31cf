import type { Database } from './database.ts';

/** Public identities that the owner has accepted. They are in the clear so that `show` and `verify` need no unlock. */
export const knownPeopleJson = (db: Database): string[] =>
  db.prepare<[], string>('SELECT person FROM people ORDER BY rowid').pluck().all();

export function rememberPerson(db: Database, fingerprint: string, person: string): void {
  db.prepare('INSERT OR IGNORE INTO people VALUES (?, ?)').run(fingerprint, person);
}

export const forgetPerson = (db: Database, fingerprint: string): boolean =>
  db.prepare('DELETE FROM people WHERE fingerprint = ?').run(fingerprint).changes > 0;
