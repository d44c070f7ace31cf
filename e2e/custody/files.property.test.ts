import { readFileSync, writeFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toFailure } from '../../main/base/errors.ts';
import { show } from '../../main/operations/show.ts';
import { verify } from '../../main/operations/verify.ts';
import { fuzzing } from '../support/fuzzing.ts';
import { tempPath } from '../support/vaults.ts';
import { KINDS, makeWorld, partsOfFile, signedAnew } from './world.ts';

const { rival, ours, signerOf } = await makeWorld();
const REFUSALS = ['damaged', 'bad-signature', 'not-trapseal', 'newer-format'];

/** Half of the places are in the envelope, which is the smaller part and the one with a parser. */
const placeIn = (bytes) => fc.oneof(fc.nat(bytes.indexOf('\n')), fc.nat(bytes.length - 1));

const changesOf = (bytes) =>
  fc.oneof(
    fc.tuple(placeIn(bytes), fc.nat(7)).map(([at, bit]) => bytes.with(at, bytes[at] ^ (1 << bit))),
    placeIn(bytes).map((at) => bytes.subarray(0, at)),
    fc.uint8Array({ minLength: 1 }).map((more) => Buffer.concat([bytes, more])),
    fc
      .tuple(placeIn(bytes), fc.uint8Array({ maxLength: 3 }), fc.nat(3))
      .map(([at, put, cut]) => Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + cut)])),
  );

function placesOf(value, path = []) {
  const inside = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return inside.flatMap(([key, child]) => [[...path, key], ...placesOf(child, [...path, key])]);
}

describe.each(KINDS)('%s', (kind) => {
  const bytes = readFileSync(ours[kind]);

  test('flipped, cut or extended, it is refused or means exactly the same', async () => {
    const file = tempPath();
    const shown = (content) => {
      writeFileSync(file, content);
      return rival.call(show, { file });
    };
    const meaning = await shown(bytes);
    const property = fc.asyncProperty(changesOf(bytes), (changed) =>
      shown(changed).then(
        (found) => void expect(found).toEqual(meaning),
        (error) => void expect(REFUSALS).toContain(toFailure(error).code),
      ),
    );
    await fc.assert(property, fuzzing(120));
  });

  test('well signed over any value in any field, it is judged without a fault of our own', async () => {
    const places = placesOf(partsOfFile(ours[kind]).statement).filter(([field]) => field !== 'blobs');
    const values = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(undefined, -1, 0, 2 ** 53 - 1, '', []));
    const property = fc.asyncProperty(fc.constantFrom(...places), values, async (path, value) => {
      const file = signedAnew(ours[kind], signerOf(kind), (statement) => {
        statement.signer = { ...statement.signer };
        path.slice(0, -1).reduce((parent, key) => parent[key], statement)[path.at(-1)] = value;
      });
      const { files } = await rival.call(verify, { files: [file, ours.set] });
      expect(files.map(({ failure }) => failure?.code)).not.toContain('internal');
    });
    await fc.assert(property, fuzzing(15));
  });
});
