import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { failureOf, fileOf } from '../../../e2e/support/ceremony.ts';
import { importedFile } from '../../../e2e/support/importing.ts';
import { hasPublicData, publicData, someone, tempPath } from '../../../e2e/support/vaults.ts';
import { seal } from '../../operations/seal.ts';

const sealer = await someone();
const imported = (name, options) => importedFile(sealer, join(publicData, name), options);

/** The public statement of the draft, once it is sealed. */
async function manifestOf({ set }) {
  const { out } = await sealer.call(seal, { draft: set, out: tempPath('set.trapset') });
  const { payload } = JSON.parse(readFileSync(out, 'latin1').split('\n', 1)[0]);
  return JSON.parse(Buffer.from(payload, 'base64'));
}

describe.skipIf(!hasPublicData)('public sets', () => {
  test('counterfactual reviews are paired by a column', async () => {
    const options = { input: ['Text'], target: ['Sentiment'], pair: 'batch_id' };
    const draft = await imported('pairs/cad_sentiment_dev_paired.tsv', options);
    expect(await manifestOf(draft)).toMatchObject({ items: 490, pairs: 245 });
    expect(draft.items.filter(({ input }) => input.includes('"')).length).toBe(217);
    expect(Buffer.byteLength(draft.items.map(({ input }) => input).join(''))).toBe(457123);
  });

  test('BLiMP has a pair in each row', async () => {
    const halves = [
      { column: 'sentence_good', answer: 'yes' },
      { column: 'sentence_bad', answer: 'no' },
    ];
    const draft = await imported('pairs/blimp_anaphor_number_agreement.jsonl', { halves });
    expect(await manifestOf(draft)).toMatchObject({ items: 2000, pairs: 1000 });
  });

  test("Banking77's categories stay sealed, however the file was saved", async () => {
    const options = { input: ['text'], target: ['category'] };
    const draft = await imported('datasets/banking77_test.csv', options);
    const text = readFileSync(join(publicData, 'datasets/banking77_test.csv'), 'utf8');
    const resaved = `\ufeffBanking queries\r\n\r\n${text.replace('text,category', 'Text , CATEGORY')}`;
    const again = await importedFile(sealer, fileOf(Buffer.from(resaved, 'utf16le'), 'a.csv'), options);
    expect(again.items).toEqual(draft.items);
    const manifest = await manifestOf(draft);
    expect(manifest.families).toEqual([{ name: 'all', items: 3080 }]);
    expect(JSON.stringify(manifest)).not.toContain('card_arrival');
  });

  test("no answer of Inspect's questions is in the manifest", async () => {
    const draft = await imported('datasets/inspect_biology_qa.jsonl');
    const { items, title, brief, form, practice, families } = await manifestOf(draft);
    const shown = JSON.stringify({ title, brief, form, practice, families });
    expect(items).toBe(20);
    expect(draft.items.filter(({ target }) => shown.includes(`"${target}"`))).toEqual([]);
  });

  test("Inspect's choices are part of the input", async () => {
    const draft = await imported('datasets/inspect_choices.csv');
    expect(draft.items).toMatchObject([{ target: 'A', input: { choices: { A: '1', J: '10' } } }]);
    expect((await manifestOf(draft)).items).toBe(1);
  });

  test('OpenAI evals keep their chat messages', async () => {
    const draft = await imported('datasets/openai_evals_pattern_identification.jsonl');
    expect(draft.items[0]).toMatchObject({ input: [{ role: 'system' }, { role: 'user' }], target: 'bar' });
    expect((await manifestOf(draft)).items).toBe(250);
  });

  test("promptfoo's text assertions become targets, and its code is refused", async () => {
    const draft = await imported('datasets/promptfoo_contains.csv');
    expect(draft.items.map(({ target }) => target.contains)).toEqual(['bonjour', 'faim', 'Ahoy', 'grub']);
    expect((await manifestOf(draft)).items).toBe(4);
    expect((await failureOf(imported('datasets/promptfoo_code_assertions.csv'))).message).toMatch(/Line 2 .*"fn"/);
  });
});
