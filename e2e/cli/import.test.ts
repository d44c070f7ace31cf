import { expect, test } from 'vitest';
import { trapseal } from '../support/cli.ts';
import { workbook } from '../support/importing.ts';
import { someone } from '../support/vaults.ts';

const { dir: vault } = await someone();

test('a workbook is piped in as pairs', async () => {
  const stdin = workbook([
    {
      rows: [
        ['good', 'bad'],
        ['It runs.', 'It run.'],
      ],
    },
  ]);
  const args = ['import', '-', '--set', 'grammar', '--base', 'good=yes', '--copy', 'bad=no', '--json'];
  expect((await trapseal(args, { vault, stdin })).json).toMatchObject({ items: 2, pairs: 1, format: 'xlsx' });
});

test('a bad row ends with code 2 and its line', async () => {
  const stdin = '{"input": "a", "target": "b"}\n{"input": "the secret\n';
  const { code, stdout, stderr } = await trapseal(['import', '-', '--set', 'bad', '--format', 'jsonl'], {
    vault,
    stdin,
  });
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^error: Line 2 is not valid JSON/);
  expect(stderr).not.toContain('secret');
});

test('the schema is printed without a vault', async () => {
  expect((await trapseal(['schema'])).json.title).toBe('Trapseal set file');
});
