import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { failureOf, sealedSet } from '../../../e2e/support/ceremony.ts';
import { importedFile } from '../../../e2e/support/importing.ts';
import { someone, tempPath } from '../../../e2e/support/vaults.ts';
import { exportItems } from '../../operations/export.ts';
import { seal } from '../../operations/seal.ts';
import { unseal } from '../../operations/test-day.ts';

const keeper = await someone();
const byId = (items) => items.toSorted((a, b) => a.id.localeCompare(b.id));
const exported = async (set, name) => (await keeper.call(exportItems, { set, out: tempPath(name) })).out;

const draft = await importedFile(keeper, join(import.meta.dirname, '../../../fixtures/example/bug-reports.yaml'));
const sealed = byId(draft.items.filter(({ practice }) => !practice));
const { out: set } = await keeper.call(seal, { draft: draft.set, out: tempPath('set.trapset') });
const folder = tempPath('opened');
await keeper.call(unseal, { set, out: folder });

describe('the example set, once opened,', () => {
  test('imports again unchanged from the folder that unsealing writes', async () => {
    expect(byId((await importedFile(keeper, join(folder, 'items.jsonl'))).items)).toEqual(sealed);
  });

  test.each(['items.csv', 'items.jsonl'])('imports again unchanged from %s', async (name) => {
    expect(byId((await importedFile(keeper, await exported(set, name))).items)).toEqual(sealed);
  });

  test('keeps its settings and practice items in a set file', async () => {
    const again = await importedFile(keeper, await exported(set, 'set.json'));
    expect(again.settings).toEqual(draft.settings);
    expect(again.done).toMatchObject({ items: 30, practice: 5 });
  });
});

test('a set is exported only once it is unsealed, and no cell is a formula', async () => {
  const items = [
    { id: '@1', family: 'f', input: '=1+1', target: '-x' },
    { id: '2', family: 'f', input: '+A1', target: '007' },
  ];
  const { out: set } = await sealedSet(keeper, { items });
  const out = tempPath('items.csv');
  expect((await failureOf(keeper.call(exportItems, { set, out }))).message).toMatch(/not unsealed/);
  expect(existsSync(out)).toBe(false);

  await keeper.call(unseal, { set });
  await keeper.call(exportItems, { set, out });
  expect(readFileSync(out, 'utf8')).not.toMatch(/(^|,)"?[=+@-]/m);
  expect(byId((await importedFile(keeper, out)).items)).toEqual(byId(items));
});
