import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { failureOf, fileOf } from '../../../../e2e/support/ceremony.ts';
import { importedFile, rowsIn, workbook } from '../../../../e2e/support/importing.ts';
import { someone } from '../../../../e2e/support/vaults.ts';
import { LIMITS } from '../../../base/limits.ts';

const long = 'x'.repeat(LIMITS.itemBytes + (1 << 21));
const deep = `${'['.repeat(50_000)}${']'.repeat(50_000)}`;
const aliases = Array.from({ length: 12 }, (_, at) => `a${at + 1}: &a${at + 1} [${`*a${at},`.repeat(9)}]`).join('\n');
const sharedCell = ['t="s"', '<v>0</v>'];

test.each([
  ['a long line', 'a.jsonl', () => `{"input":"${long}"}`, /Line 1 .* 10 MB/],
  ['a long entry', 'a.json', () => `[{"input":"${long}"}]`, /line 1 .* 10 MB/],
  ['a quote that never closes', 'a.csv', () => `input,target\n"${long}`, /line 2, which may lack a closing quote/],
  ['deep JSON', 'a.jsonl', () => `{"input":${deep}}`, /64 levels/],
  ['deep YAML', 'a.yaml', () => `- input: ${deep}`, /64 levels/],
  ['YAML that must be read whole', 'a.yaml', () => `---\ninput: ${long}\n`.repeat(2), /read whole.* 20 MB/],
  ['YAML of many values', 'a.yaml', () => `input: [${'1,'.repeat(LIMITS.yamlValues)}]`, /read whole.* values/],
  ['aliases that multiply', 'a.yaml', () => `a0: &a0 text\n${aliases}\nitems: [{input: *a12}]`, /aliases written out/],
  [
    'a long cell',
    'a.xlsx',
    () => workbook([{ rows: [] }], { parts: { 'xl/texts.xml': `<sst><si><t>${long}</t></si></sst>` } }),
    /A cell .* 10 MB/,
  ],
  [
    'one text in many cells',
    'a.xlsx',
    () => workbook([{ rows: [[long.slice(0, 1e6)], ...Array(130).fill([sharedCell])] }]),
    /text .* 120 MB/,
  ],
])('%s is refused by its limit', async (_, name, content, message) => {
  const failure = await failureOf(rowsIn(content(), name));
  expect(failure.message).toMatch(message);
  expect(failure.code).toBe('too-large');
});

test('a block list is not held to the limit on values', async () => {
  const rows = await rowsIn(`- input: [${'1,'.repeat(1000)}]\n`.repeat(LIMITS.yamlValues / 900), 'a.yaml');
  expect(rows).toHaveLength(Math.floor(LIMITS.yamlValues / 900));
});

const sealer = await someone();

test('a file that is too large is refused by its size alone', async () => {
  const file = fileOf('', 'a.csv');
  truncateSync(file, LIMITS.setBytes + 1);
  expect((await failureOf(importedFile(sealer, file))).message).toBe('The file is over the limit of 4000 MB.');
});

test('too many rows are counted, not made into items', async () => {
  const file = fileOf(`input,target\n${'a,b\n'.repeat(LIMITS.items + 1)}`, 'a.csv');
  expect((await failureOf(importedFile(sealer, file))).message).toBe('The file is over the limit of 1,000,000 items.');
});
