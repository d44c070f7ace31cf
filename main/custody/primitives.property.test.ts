import { execFileSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fileOf } from '../../e2e/support/ceremony.ts';
import { fuzzing } from '../../e2e/support/fuzzing.ts';
import { lineBatches } from '../base/bytes.ts';
import { TrapsealError } from '../base/errors.ts';
import { decrypt, deriveAgeKey, encrypt, recipientOf } from './age.ts';
import { generateKeys } from './identity.ts';
import { MerkleTree, rootFromProof } from './merkle.ts';
import { readParts, writeParts } from './parts.ts';

const joined = async (chunks) => Buffer.concat(await Array.fromAsync(chunks));
const bytes = (options) => fc.uint8Array(options).map((each) => Buffer.from(each));
const inPieces = (whole, size) =>
  Array.from({ length: Math.ceil(whole.length / size) }, (_, at) => whole.subarray(at * size, (at + 1) * size));

const key = await deriveAgeKey(randomBytes(32), 'items');
const recipient = await recipientOf(key);

describe('age', () => {
  const stock = (args, input) => execFileSync('age', args, { input, maxBuffer: 1e7 });

  test.each([0, 1, 65_535, 65_536, 65_537, 1 << 20, (1 << 20) + 1])(
    'agrees with stock age on %i bytes',
    async (length) => {
      const plain = randomBytes(length);
      expect(
        stock(['-d', '-i', fileOf(key)], await joined(encrypt(recipient, inPieces(plain, 50_000)))).equals(plain),
      ).toBe(true);
      expect((await joined(decrypt(key, inPieces(stock(['-r', recipient], plain), 7777), 'it'))).equals(plain)).toBe(
        true,
      );
    },
  );

  test('refuses a stream that is cut, extended or altered', async () => {
    const cipher = await joined(encrypt(recipient, [randomBytes(2 * 65_536)]));
    const place = fc.oneof(fc.nat(220), fc.nat(cipher.length - 1), fc.constant(cipher.length - 65_552));
    const changes = fc.oneof(
      place.map((at) => cipher.subarray(0, at)),
      place.map((at) => Buffer.from(cipher.with(at, cipher[at] ^ 1))),
      bytes({ minLength: 1 }).map((more) => Buffer.concat([cipher, more])),
    );
    const refused = (changed) =>
      expect(joined(decrypt(key, [changed], 'it'))).rejects.toMatchObject({ code: 'damaged' });
    await fc.assert(
      fc.asyncProperty(changes, async (changed) => void (await refused(changed))),
      fuzzing(50),
    );
  });
});

describe('the Merkle tree', () => {
  const hash = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();
  function byTheRfc(leaves) {
    if (leaves.length === 1) return hash(Buffer.of(0), leaves[0]);
    const split = 2 ** Math.floor(Math.log2(leaves.length - 1));
    return hash(Buffer.of(1), byTheRfc(leaves.slice(0, split)), byTheRfc(leaves.slice(split)));
  }

  test("has the RFC's root, and a proof holds only for its own leaf and place", () => {
    const property = fc.property(fc.integer({ min: 1, max: 70 }), fc.nat(), fc.nat(), (size, one, another) => {
      const leaves = Array.from({ length: size }, (_, at) => Buffer.from(`leaf ${at}`));
      const tree = new MerkleTree(size, leaves);
      const [index, other] = [one % size, another % size];
      const holds = (leaf, at) => rootFromProof(leaves[leaf], at, size, tree.proof(index)) === tree.root;
      expect(tree.root).toBe(byTheRfc(leaves).toString('hex'));
      expect([holds(index, index), holds(other, index), holds(index, other)]).toEqual([
        true,
        index === other,
        index === other,
      ]);
    });
    fc.assert(property, fuzzing(100));
  });
});

describe('parts', () => {
  const label = { kind: 'submission', signer: generateKeys('Designer').person };
  const files = fc.array(fc.tuple(fc.string({ unit: 'grapheme' }), bytes()), { maxLength: 5 });
  const pack = (all) =>
    joined(
      writeParts(
        label,
        all.map(([name, content]) => ({ name, length: content.length, content: [content] })),
      ),
    );
  const unpack = (chunks) =>
    Array.fromAsync(readParts(chunks, label, 'it'), async ({ name, content }) => [name, await joined(content)]);

  test('come back as they went in, however the stream is divided', () => {
    const property = fc.asyncProperty(files, fc.integer({ min: 1, max: 300 }), async (all, size) => {
      expect(await unpack(inPieces(await pack(all), size))).toEqual(all);
    });
    return fc.assert(property, fuzzing(50));
  });

  test('that are altered fail only with an error of ours', () => {
    const property = fc.asyncProperty(files, fc.nat(), bytes({ maxLength: 4 }), async (all, place, noise) => {
      const packed = await pack(all);
      noise.copy(packed, place % packed.length);
      await unpack([packed.subarray(0, packed.length - (place % 3))]).catch((error) =>
        expect(error).toBeInstanceOf(TrapsealError),
      );
    });
    return fc.assert(property, fuzzing(100));
  });
});

test('lines are the same however the stream is divided', () => {
  const lines = fc.array(fc.string({ minLength: 1, unit: 'grapheme' }));
  const property = fc.asyncProperty(lines, fc.integer({ min: 1, max: 40 }), async (all, size) => {
    const batches = await Array.fromAsync(lineBatches(inPieces(Buffer.from(all.join('\n')), size), 1000, 'A line'));
    expect(batches.flat().map(String)).toEqual(all);
  });
  return fc.assert(property, fuzzing(100));
});
