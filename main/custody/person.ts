import { z } from 'zod';
import { sha256 } from '../base/bytes.ts';
import { hex } from './fields.ts';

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
