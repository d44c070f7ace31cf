import { format } from './envelope.ts';
import type { Person } from './person.ts';
import { readFileAs } from './signed-file.ts';

/** The header says all: its signer is the person, and the signature shows that they hold the signing key. */
export const identityFormat = format('identity', 0, {});

export const readPerson = async (path: string): Promise<Person> =>
  (await readFileAs(path, identityFormat)).statement.signer;
