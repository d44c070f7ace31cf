import { statSync } from 'node:fs';
import { TrapsealError } from '../base/errors.ts';
import { format } from './envelope.ts';
import { fingerprint, goesBy, nameWithKey, type Person } from './person.ts';
import { readFileAs } from './signed-file.ts';

/** The header says all: its signer is the person, and the signature shows that they hold the signing key. */
export const identityFormat = format('identity', 0, {});

export const readPerson = async (path: string): Promise<Person> =>
  (await readFileAs(path, identityFormat)).statement.signer;

/** A person by their identity file or, among `known`, by fingerprint or name. */
export async function findPerson(reference: string, known: Person[]): Promise<Person> {
  if (statSync(reference, { throwIfNoEntry: false })?.isFile()) return readPerson(reference);
  const fits = (person: Person) => goesBy(person, reference);
  const [person, ...others] = new Map(known.filter(fits).map((each) => [fingerprint(each), each])).values();
  if (!person) {
    throw new TrapsealError(
      'not-found',
      `${reference} is neither an identity file nor the name or fingerprint of someone known here.`,
      'Ask them for the file that this writes: trapseal id --out FILE',
    );
  }
  if (others.length === 0) return person;
  const all = [person, ...others].map(nameWithKey).join(', ');
  throw new TrapsealError('usage', `More than one key goes by that name: ${all}.`, 'Give the fingerprint.');
}
