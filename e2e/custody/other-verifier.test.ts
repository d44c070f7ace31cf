// A second verifier, written from docs/formats.md with nothing but node:crypto and the stock age program.
import { execFileSync } from 'node:child_process';
import { createHash, createPublicKey, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const frozen = (name) => join(import.meta.dirname, '../../fixtures/frozen/v1', name);
const sha256 = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest();

function open(bytes) {
  let at = bytes.indexOf('\n') + 1;
  const { payloadType, payload, signatures } = JSON.parse(bytes.subarray(0, at));
  const body = Buffer.from(payload, 'base64');
  const pae = Buffer.concat([Buffer.from(`DSSEv1 ${payloadType.length} ${payloadType} ${body.length} `), body]);
  const statement = JSON.parse(body);
  const x = Buffer.from(statement.signer.signKey, 'hex').toString('base64url');
  const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' });
  if (!verify(null, pae, key, Buffer.from(signatures[0].sig, 'base64'))) throw new Error('bad signature');
  const blobs = statement.blobs.map(({ length, sha256: listed }) => {
    const blob = bytes.subarray(at, at + length);
    at += length;
    if (sha256(blob).toString('hex') !== listed) throw new Error('bad blob');
    return blob;
  });
  if (at !== bytes.length) throw new Error('bad length');
  return { ...statement, blobs, hash: sha256(pae).toString('hex') };
}

function merkleRoot(leaves) {
  if (leaves.length === 1) return sha256(Buffer.of(0), leaves[0]);
  const split = 2 ** Math.ceil(Math.log2(leaves.length) - 1);
  return sha256(Buffer.of(1), merkleRoot(leaves.slice(0, split)), merkleRoot(leaves.slice(split)));
}

const linesOf = (bytes) => String(bytes).split('\n').slice(0, -1);

test('the items of a set are those that its commit hash and manifest state', () => {
  const set = open(readFileSync(frozen('set.trapset')));
  const lines = linesOf(execFileSync('age', ['-d', '-i', frozen('key.txt')], { input: set.blobs[0] }));
  expect(merkleRoot(lines).toString('hex')).toBe(set.root);
  expect(readFileSync(frozen('key.txt'), 'utf8')).toContain(set.hash);
  const families = Object.groupBy(lines.slice(1).map(JSON.parse), ({ family }) => family);
  expect(set.families.map(({ name }) => families[name].length)).toEqual(set.families.map(({ items }) => items));
  expect(lines).toHaveLength(set.items + 1);
});

test("a record's ledger is the keeper's unbroken chain, and holds the scorecard's run", () => {
  const record = open(readFileSync(frozen('set.traprecord')));
  const set = open(record.blobs[0]);
  const entries = linesOf(record.blobs[1]).map((line) => open(Buffer.from(`${line}\n`)));
  expect([...entries.map(({ previous }) => previous), record.head]).toEqual([set, ...entries].map(({ hash }) => hash));
  for (const { signer } of [record, ...entries]) expect(signer).toEqual(set.keeper.person);
  const { entry, repeats } = open(readFileSync(frozen('design.scorecard')));
  expect(entries[entry.seq]).toMatchObject({ hash: entry.hash, entry: { results: { repeats } } });
});

test('this verifier can fail', () => {
  const bytes = readFileSync(frozen('set.trapset'));
  expect(() => open(Buffer.from(bytes.with(-1, bytes.at(-1) ^ 1)))).toThrow('bad blob');
  const resigned = bytes.toString('latin1').replace(/"sig":"..../, '"sig":"AAAA');
  expect(() => open(Buffer.from(resigned, 'latin1'))).toThrow('bad signature');
});
