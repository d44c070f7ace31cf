import { TrapsealError } from '../base/errors.ts';
import { decrypt, deriveAgeKey, encrypt, recipientOf } from './age.ts';
import { unbox } from './boxes.ts';
import type { Identity } from './identity.ts';
import type { Manifest } from './manifest.ts';

export const SECRET_BYTES = 32;

/** The two age keys of a set. */
export interface SetKeys {
  items: string;
  /** Opens submissions, transcripts and sealed ledger text. */
  submissions: string;
}

export const deriveKeys = async (secret: Uint8Array): Promise<SetKeys> => ({
  items: await deriveAgeKey(secret, 'items'),
  submissions: await deriveAgeKey(secret, 'submissions'),
});

/** Too few or foreign shares combine to wrong bytes without complaint, so a secret is held against the manifest. */
export async function checkedKeys(manifest: Manifest, secret: Uint8Array): Promise<SetKeys> {
  const keys = await deriveKeys(secret);
  if ((await recipientOf(keys.submissions)) === manifest.submissionKey) return keys;
  throw new TrapsealError('not-as-committed', 'The key that the sealer handed out is not the key of this set.');
}

export function keeperSecret(keeper: Identity, manifest: Manifest): Buffer {
  const secret = unbox(keeper, manifest.signer, { purpose: 'secret', root: manifest.root }, manifest.keeper.box);
  if (secret) return secret;
  throw new TrapsealError('not-as-committed', "The keeper's key in this set was not made for it by its signer.");
}

/** For text in the ledger that could describe an item. */
export const sealText = async (manifest: Manifest, text: string): Promise<string> =>
  Buffer.concat(await Array.fromAsync(encrypt(manifest.submissionKey, [Buffer.from(text)]))).toString('base64');

export async function openText(keys: SetKeys, sealed: string): Promise<string> {
  const plain = decrypt(keys.submissions, [Buffer.from(sealed, 'base64')], 'Sealed text in the ledger');
  return Buffer.concat(await Array.fromAsync(plain)).toString();
}
