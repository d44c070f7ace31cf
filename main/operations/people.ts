import { z } from 'zod';
import { peek } from '../../store/database.ts';
import { deletePerson } from '../../store/people.ts';
import { TrapsealError } from '../base/errors.ts';
import { writeOutput } from '../base/output.ts';
import { sign } from '../custody/envelope.ts';
import { identityOf } from '../custody/identity.ts';
import { findPerson, identityFormat, readPerson } from '../custody/identity-file.ts';
import { knownPeople, recogniser, remember } from '../custody/known-people.ts';
import { fingerprint } from '../custody/person.ts';
import { destination, operation, path, personReference, publicOperation } from './operation.ts';

/** Writes the public half of the vault's identity. */
export const writeIdentity = operation(z.object(destination), async (input, { vault }) => {
  const me = identityOf(vault);
  const out = await writeOutput(input, [sign(me, identityFormat, {}).line]);
  return { out, name: me.person.name, fingerprint: fingerprint(me.person) };
});

export const listPeople = publicOperation(z.object({}), (_, { session }) => {
  const { owner, others } = peek(session.dir, knownPeople) ?? { others: [] };
  const everyone = owner ? [owner, ...others.filter(({ signKey }) => signKey !== owner.signKey)] : others;
  return { people: everyone.map(recogniser(session.dir)) };
});

/** Accepts a key as the person that it names. `wasNamesake`: another known key already goes by that name. */
export const addPerson = operation(
  z.object({ file: path, compared: z.string().optional() }),
  async ({ file, compared }, { vault }) => {
    const person = await readPerson(file);
    if (compared !== undefined && compared !== fingerprint(person)) {
      throw new TrapsealError('refused', 'The file no longer holds the key that you compared.', 'Open it again.');
    }
    const wasNamesake = recogniser(vault.dir)(person).trust === 'name-clash';
    remember(vault, person);
    return { ...recogniser(vault.dir)(person), wasNamesake };
  },
);

export const forgetPerson = operation(z.object({ person: personReference }), async (input, { vault }) => {
  const person = await findPerson(input.person, knownPeople(vault.db).others);
  deletePerson(vault, fingerprint(person));
  return { name: person.name, fingerprint: fingerprint(person) };
});
