import type { Database } from './database.ts';
import type { Vault } from './vault.ts';

/** Public identities that the owner has accepted. They are in the clear so that `show` and `verify` need no unlock. */
export const knownPeopleJson = (db: Database): string[] =>
  db.prepare<[], string>('SELECT person FROM people ORDER BY rowid').pluck().all();

export function insertPerson(vault: Vault, fingerprint: string, person: string): void {
  const tag = vault.encrypt(`people/${person}`, '');
  vault.sql('INSERT OR IGNORE INTO people VALUES (?, ?, ?)').run(fingerprint, person, tag);
}

export function deletePerson(vault: Vault, fingerprint: string): void {
  vault.sql('DELETE FROM people WHERE fingerprint = ?').run(fingerprint);
}

/** Deletes the rows that were added or changed without the vault's key, and says how many there were. */
export function deleteForgedPeople(vault: Vault): number {
  const rows = vault.sql<{ fingerprint: string; person: string; tag: Buffer }>('SELECT * FROM people').all();
  const forged = rows.filter(({ person, tag }) => !vault.tryDecrypt(`people/${person}`, tag));
  for (const { fingerprint } of forged) deletePerson(vault, fingerprint);
  return forged.length;
}
