import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../../e2e/support/vaults.ts';
import { unpackDesign } from './design-folder.ts';

const part = (name, text = 'x') => ({ name, length: text.length, content: [Buffer.from(text)] });

test.each([
  ['climbs out', () => [part('a/../../out')], 'outside its own folder'],
  ['gives a full path', (parent) => [part(join(parent, 'out'))], 'outside its own folder'],
  ["climbs out in Windows' spelling", () => [part('..\\out')], 'outside its own folder'],
  ['names a file twice', () => [part('a'), part('a')], 'twice'],
  ['uses a file as a folder', () => [part('a'), part('a/b')], 'cannot be stored'],
  ['has more bytes than it declares', () => [part('a', 'x'.repeat(11))], 'more than it declares'],
  ['has more files than it declares', () => [part('a'), part('b'), part('c')], 'more than it declares'],
])('a submission that %s is refused, with nothing written outside', async (_, parts, message) => {
  const parent = tempFolder();
  mkdirSync(join(parent, 'design'));
  await expect(unpackDesign(parts(parent), join(parent, 'design'), { files: 2, bytes: 10 })).rejects.toThrow(message);
  expect(readdirSync(parent)).toEqual(['design']);
});
