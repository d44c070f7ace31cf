// The age library writes and reads the header. The payload's cipher is libsodium's, which is five times as fast.
import { hkdfSync } from 'node:crypto';
import { createRequire } from 'node:module';
import { ByteReader } from '../base/byte-reader.ts';
import type { Chunks } from '../base/bytes.ts';
import { damaged } from './envelope.ts';

const BLOCK_BYTES = 64 * 1024;
const TAG_BYTES = 16;
const NONCE_BYTES = 16;
const BLOCKS_AT_ONCE = 16;
const HEADER_LINES = 16;

interface Sodium {
  crypto_aead_chacha20poly1305_ietf_encrypt(
    to: Buffer,
    from: Buffer,
    ad: null,
    _: null,
    nonce: Buffer,
    key: Buffer,
  ): void;
  crypto_aead_chacha20poly1305_ietf_decrypt(
    to: Buffer,
    _: null,
    from: Buffer,
    ad: null,
    nonce: Buffer,
    key: Buffer,
  ): void;
}

const loadSodium = (): Sodium => createRequire(import.meta.url)('sodium-native');

/** Loads the libraries now, for a caller who has time to spare. */
export const preload = (): Promise<unknown> => Promise.all([import('age-encryption'), loadSodium()]);

/** An age secret key, derived from a random secret for one purpose. */
export async function deriveAgeKey(secret: Uint8Array, purpose: string): Promise<string> {
  const { bech32 } = await import('@scure/base');
  const key = new Uint8Array(hkdfSync('sha256', secret, '', `trapseal ${purpose} key`, 32));
  return bech32.encodeFromBytes('age-secret-key-', key).toUpperCase();
}

export const recipientOf = async (key: string): Promise<string> =>
  (await import('age-encryption')).identityToRecipient(key);

const payloadKey = (fileKey: Uint8Array, nonce: Uint8Array) =>
  Buffer.from(hkdfSync('sha256', fileKey, nonce, 'payload', 32));

/** The STREAM construction: each block's nonce holds its number, and says whether it is the last. */
async function* transformBlocks(
  reader: ByteReader,
  growth: number,
  transform: (output: Buffer, input: Buffer, nonce: Buffer) => void,
): AsyncGenerator<Buffer> {
  const inputBytes = growth > 0 ? BLOCK_BYTES : BLOCK_BYTES + TAG_BYTES;
  const nonce = Buffer.alloc(12);
  let counter = 0;
  for (let ended = false; !ended; ) {
    const blocks: Buffer[] = [];
    while (!ended && blocks.length < BLOCKS_AT_ONCE) {
      blocks.push(await reader.take(inputBytes));
      ended = await reader.atEnd();
    }
    const output = Buffer.allocUnsafe(blocks.reduce((sum, { length }) => sum + Math.max(0, length + growth), 0));
    for (const [at, block] of blocks.entries()) {
      nonce.writeUIntBE(counter++, 5, 6);
      nonce[11] = ended && at === blocks.length - 1 ? 1 : 0;
      transform(output.subarray(at * (inputBytes + growth), (at + 1) * (inputBytes + growth)), block, nonce);
    }
    yield output;
  }
}

export async function* encrypt(recipient: string, plain: Chunks): AsyncGenerator<Buffer> {
  const encrypter = new (await import('age-encryption')).Encrypter();
  let fileKey: Uint8Array = new Uint8Array();
  encrypter.addRecipient(recipient);
  encrypter.addRecipient({
    wrapFileKey(key) {
      fileKey = key;
      return [];
    },
  });
  // An empty file is the header, the payload's nonce and one tag. The tag never leaves this line.
  const opening = Buffer.from(await encrypter.encrypt('')).subarray(0, -TAG_BYTES);
  const key = payloadKey(fileKey, opening.subarray(-NONCE_BYTES));
  const sodium = loadSodium();
  const reader = new ByteReader(plain);
  try {
    yield opening;
    yield* transformBlocks(reader, TAG_BYTES, (output, input, nonce) =>
      sodium.crypto_aead_chacha20poly1305_ietf_encrypt(output, input, null, null, nonce, key),
    );
  } finally {
    await reader.close();
  }
}

async function readFileKey(reader: ByteReader, key: string, what: string): Promise<Uint8Array> {
  const lines: Buffer[] = [];
  do lines.push(await reader.line(1024));
  while (lines.length < HEADER_LINES && !lines.at(-1)?.toString().startsWith('---'));
  const decrypter = new (await import('age-encryption')).Decrypter();
  decrypter.addIdentity(key);
  return decrypter.decryptHeader(new Uint8Array(Buffer.concat(lines))).catch(() => {
    throw damaged(what, 'it does not open with its key');
  });
}

/** A cut or altered stream may yield some authentic data before it throws. */
export async function* decrypt(key: string, cipher: Chunks, what: string): AsyncGenerator<Buffer> {
  const reader = new ByteReader(cipher);
  try {
    const streamKey = payloadKey(await readFileKey(reader, key, what), await reader.take(NONCE_BYTES));
    const sodium = loadSodium();
    let blocks = 0;
    yield* transformBlocks(reader, -TAG_BYTES, (output, input, nonce) => {
      try {
        if (blocks++ > 0 && output.length === 0) throw new RangeError('Only an empty file has an empty block.');
        sodium.crypto_aead_chacha20poly1305_ietf_decrypt(output, null, input, null, nonce, streamKey);
      } catch {
        throw damaged(what, 'its encrypted content is cut or altered');
      }
    });
  } finally {
    await reader.close();
  }
}
