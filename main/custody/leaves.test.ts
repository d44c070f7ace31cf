import { expect, test } from 'vitest';
import { failureOf, sealedSet } from '../../e2e/support/ceremony.ts';
import { someone } from '../../e2e/support/vaults.ts';
import { inChunks } from '../base/bytes.ts';
import { KeptSet } from './kept-set.ts';
import { decryptLeaves, decryptLeavesOnThread } from './leaves.ts';
import { rootMakerOnThread } from './root.ts';

const keeper = await someone('Keeper');
const items = [10, 700_000, 2_500_000, 20, 400_000].map((length) => ({ input: 'é'.repeat(length), target: 'no' }));
const kept = KeptSet.byCommit(keeper.vault, (await sealedSet(keeper, { items })).commit);
const key = (await kept.keys()).items;

const read = async (leaves) => (await Array.fromAsync(leaves)).flat().map(String);

test('a thread gives the same lines, also those that span chunks', async () => {
  const lines = await read(decryptLeavesOnThread(kept.file, key));
  expect(lines).toHaveLength(items.length + 1);
  expect(lines).toEqual(await read(decryptLeaves(kept.file, key)));
});

test('a thread passes on that the lines are not those of the root', async () => {
  const file = { ...kept.file, statement: { ...kept.manifest, root: '0'.repeat(64) } };
  expect(await failureOf(read(decryptLeavesOnThread(file, key)))).toMatchObject({
    code: 'not-as-committed',
    message: expect.stringContaining('Merkle root'),
  });
});

test('a thread that is given the lines finds the same root', async () => {
  const maker = rootMakerOnThread(items.length + 1);
  const lines = await read(decryptLeaves(kept.file, key));
  for (const chunk of inChunks(lines.map((line) => `${line}\n`))) maker.add(chunk);
  expect(await maker.root().finally(maker.end)).toBe(kept.manifest.root);
});
