// The keys that a vault's owner has accepted.
import { type Database, ownerJson, peek } from '../../store/database.ts';
import { deleteForgedPeople, insertPerson, knownPeopleJson } from '../../store/people.ts';
import type { Vault } from '../../store/vault.ts';
import { TrapsealError } from '../base/errors.ts';
import { count } from '../base/text.ts';
import { fingerprint, goesBy, type Person, type Recognise, samePerson } from './person.ts';

export function knownPeople(db: Database): { owner?: Person; others: Person[] } {
  const owner = ownerJson(db);
  return { owner: owner && JSON.parse(owner), others: knownPeopleJson(db).map((json) => JSON.parse(json)) };
}

/** Those whom a secret may be sent to by name. Whoever planted a key in the locked vault would otherwise get it. */
export function acceptedPeople(vault: Vault): Person[] {
  const forged = deleteForgedPeople(vault);
  if (forged === 0) return knownPeople(vault.db).others;
  throw new TrapsealError(
    'damaged',
    `The vault's list of known people was altered without its passphrase. Trapseal has removed ${count(forged, 'key')}.`,
    'Find out who can write to the vault. Then compare fingerprints again, and use: trapseal people add FILE',
  );
}

export const remember = (vault: Vault, person: Person): void =>
  insertPerson(vault, fingerprint(person), JSON.stringify(person));

/** Tells keys that the vault in `dir` knows from those that it does not. Without a vault, nobody is known. */
export function recogniser(dir: string): Recognise {
  const { owner, others } = peek(dir, knownPeople) ?? { others: [] };
  const everyone = owner ? [owner, ...others] : others;
  return (person) => {
    // A known key keeps the name under which it was accepted, whatever it calls itself now.
    const known = everyone.find((other) => samePerson(other, person));
    const clash = everyone.some((other) => goesBy(other, person.name));
    const trust = known ? (known === owner ? 'you' : 'known') : clash ? 'name-clash' : 'unknown';
    return { name: (known ?? person).name, fingerprint: fingerprint(person), trust };
  };
}
