import { randomBytes } from 'node:crypto';
import nacl from 'tweetnacl';
import { ownerJson } from '../../store/database.ts';
import { Vault } from '../../store/vault.ts';
import { TrapsealError } from '../base/errors.ts';
import { nameWithKey, type Person } from './person.ts';

const SIGN_BYTES = nacl.sign.secretKeyLength;
const NONCE_BYTES = nacl.box.nonceLength;

const toHex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');

/** A person with their secret keys. Nothing else touches those keys. */
export class Identity {
  readonly person: Person;
  readonly #signSecret: Uint8Array;
  readonly #boxSecret: Uint8Array;

  constructor(person: Person, secretKeys: Uint8Array) {
    this.person = person;
    this.#signSecret = secretKeys.subarray(0, SIGN_BYTES);
    this.#boxSecret = secretKeys.subarray(SIGN_BYTES);
    // The public half is stored in the clear. Whoever swapped it would be sent the secret of the next set.
    const signKey = toHex(nacl.sign.keyPair.fromSecretKey(this.#signSecret).publicKey);
    const boxKey = toHex(nacl.box.keyPair.fromSecretKey(this.#boxSecret).publicKey);
    if (signKey !== person.signKey || boxKey !== person.boxKey) {
      throw new TrapsealError('damaged', "The vault's identity was altered.", 'Restore the vault from a backup.');
    }
  }

  sign(message: Uint8Array): Buffer {
    return Buffer.from(nacl.sign.detached(message, this.#signSecret));
  }

  box(message: Uint8Array, to: Person): Buffer {
    const receiver = Buffer.from(to.boxKey, 'hex');
    // tweetnacl accepts a key of small order, whose shared secret is zero (RFC 7748, section 6.1).
    if (nacl.verify(nacl.scalarMult(this.#boxSecret, receiver), new Uint8Array(nacl.scalarMult.groupElementLength))) {
      throw new TrapsealError(
        'refused',
        `The key of ${nameWithKey(to)} is unsafe: anyone could open what is encrypted to it.`,
        'Ask them for an identity that was made with: trapseal init',
      );
    }
    const nonce = randomBytes(NONCE_BYTES);
    return Buffer.concat([nonce, nacl.box(message, nonce, receiver, this.#boxSecret)]);
  }

  unbox(box: Uint8Array, from: Person): Buffer | undefined {
    if (box.length < NONCE_BYTES) return undefined;
    const sender = Buffer.from(from.boxKey, 'hex');
    const message = nacl.box.open(box.subarray(NONCE_BYTES), box.subarray(0, NONCE_BYTES), sender, this.#boxSecret);
    return message ? Buffer.from(message) : undefined;
  }
}

export function generateKeys(name: string): { person: Person; secretKeys: Buffer } {
  const signing = nacl.sign.keyPair();
  const boxing = nacl.box.keyPair();
  return {
    person: { name, signKey: toHex(signing.publicKey), boxKey: toHex(boxing.publicKey) },
    secretKeys: Buffer.concat([signing.secretKey, boxing.secretKey]),
  };
}

/** Makes a new identity, and a vault around it. */
export function createVault(dir: string, name: string, passphrase: string): Promise<Vault> {
  const { person, secretKeys } = generateKeys(name);
  return Vault.create(dir, passphrase, JSON.stringify(person), secretKeys);
}

export const identityOf = (vault: Vault): Identity =>
  vault.memo('identity', () => new Identity(JSON.parse(ownerJson(vault.db) as string), vault.secretKeys));
