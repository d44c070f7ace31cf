import { randomBytes, scrypt } from 'node:crypto';
import nacl from 'tweetnacl';
import { z } from 'zod';
import { TrapsealError } from '../main/base/errors.ts';

/** The cost is read from files that others may have written, so it is bounded: at most 256 MiB. */
export const stretchingSchema = z.object({ logN: z.int().min(17).max(18), salt: z.hex().length(32) });
export type Stretching = z.infer<typeof stretchingSchema>;

export interface Wrapped {
  stretching: Stretching;
  box: Buffer;
}

const NONCE_BYTES = nacl.secretbox.nonceLength;

function stretch(passphrase: string, { logN, salt }: Stretching): Promise<Buffer> {
  const cost = { N: 2 ** logN, r: 8, p: 1, maxmem: 2 ** (logN + 11) };
  return new Promise((resolve, reject) =>
    scrypt(passphrase.normalize('NFC'), Buffer.from(salt, 'hex'), 32, cost, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}

export async function wrap(secret: Uint8Array, passphrase: string): Promise<Wrapped> {
  const stretching = { logN: 17, salt: randomBytes(16).toString('hex') };
  const nonce = randomBytes(NONCE_BYTES);
  const box = nacl.secretbox(secret, nonce, await stretch(passphrase, stretching));
  return { stretching, box: Buffer.concat([nonce, box]) };
}

export async function unwrap({ stretching, box }: Wrapped, passphrase: string): Promise<Buffer> {
  const key = await stretch(passphrase, stretching);
  const secret =
    box.length > NONCE_BYTES && nacl.secretbox.open(box.subarray(NONCE_BYTES), box.subarray(0, NONCE_BYTES), key);
  if (!secret) throw new TrapsealError('wrong-passphrase', 'The passphrase is wrong.', 'Check it and try again.');
  return Buffer.from(secret);
}
