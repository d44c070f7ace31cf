import { z } from 'zod';
import { type Database, ownerJson, peek } from '../../store/database.ts';
import { knownPeopleJson, rememberPerson } from '../../store/people.ts';
import { sha256 } from '../base/bytes.ts';

export const hex = (bytes: number) => z.string().regex(new RegExp(`^[0-9a-f]{${bytes * 2}}$`));
export const hashSchema = hex(32);

/** The public half of an identity. The name is only a claim: the keys are the person. */
export const personSchema = z.object({ name: z.string().min(1).max(200), signKey: hex(32), boxKey: hex(32) });
export type Person = z.infer<typeof personSchema>;

/** 128 bits over both keys, in eight groups to read aloud. */
export function fingerprint({ signKey, boxKey }: Person): string {
  const digest = sha256(Buffer.concat([Buffer.from('trapseal identity\n'), Buffer.from(signKey + boxKey, 'hex')]));
  return digest.slice(0, 32).replace(/.{4}(?!$)/g, '$&-');
}

export const samePerson = (a: Person, b: Person): boolean => a.signKey === b.signKey && a.boxKey === b.boxKey;

/** On one line, so that a name cannot bring a false fingerprint and push the true one out of sight. */
export const nameWithKey = (person: Person): string => `${person.name.replace(/\s+/g, ' ')} (${fingerprint(person)})`;

/** Case, spacing, hyphens and invisible characters do not make another name. */
const plain = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cf}-]/gu, '');

/** Whether text that someone typed or claimed is this person's name, fingerprint or both. */
export const goesBy = (person: Person, text: string): boolean =>
  [person.name, fingerprint(person), nameWithKey(person)].some((each) => plain(each) === plain(text));

/** A person as the owner of a vault sees them. */
export interface SeenPerson {
  name: string;
  fingerprint: string;
  /** `name-clash`: an unknown key that goes by the name of a known one. */
  trust: 'you' | 'known' | 'unknown' | 'name-clash';
}

export type Recognise = (person: Person) => SeenPerson;

export function knownPeople(db: Database): { owner?: Person; others: Person[] } {
  const owner = ownerJson(db);
  return { owner: owner && JSON.parse(owner), others: knownPeopleJson(db).map((json) => JSON.parse(json)) };
}

export const remember = (db: Database, person: Person): void =>
  rememberPerson(db, fingerprint(person), JSON.stringify(person));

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
