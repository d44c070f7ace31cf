import { z } from 'zod';
import { peek } from '../../store/database.ts';
import { Vault } from '../../store/vault.ts';
import { createVault, identityOf } from '../custody/identity.ts';
import { knownPeople } from '../custody/known-people.ts';
import { fingerprint } from '../custody/person.ts';
import { name, operation, publicOperation } from './operation.ts';

const newPassphrase = z.string().min(1);

/** Whether there is an identity here, whose it is, and whether it is unlocked. */
export const status = publicOperation(z.object({}), (_, { session }) => {
  const owner = peek(session.dir, knownPeople)?.owner;
  return {
    vault: session.dir,
    unlocked: session.unlocked,
    owner: owner && { name: owner.name, fingerprint: fingerprint(owner) },
  };
});

export const init = publicOperation(z.object({ name, passphrase: newPassphrase }), async (input, { session }) => {
  const { vault } = session.use(await createVault(session.dir, input.name, input.passphrase));
  return { name: input.name, fingerprint: fingerprint(identityOf(vault).person), vault: vault.dir };
});

export const unlock = publicOperation(z.object({ passphrase: z.string() }), async ({ passphrase }, { session }) => {
  session.use(await Vault.unlock(session.dir, passphrase));
  return {};
});

export const changePassphrase = operation(
  z.object({ current: z.string(), next: newPassphrase }),
  async ({ current, next }, { vault }) => {
    await vault.changePassphrase(current, next);
    return {};
  },
);
