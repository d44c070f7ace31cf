import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { score } from '../../main/operations/harness.ts';
import { importItems } from '../../main/operations/import.ts';
import { seal } from '../../main/operations/seal.ts';
import { failureOf, fileOf, jsonLines, sealedSet } from '../support/ceremony.ts';
import { hasPublicData, publicData, someone, tempPath } from '../support/vaults.ts';
import { zipOf } from '../support/zip.ts';

const keeper = await someone('Keeper');

/** Seals items with these ids and targets, and gives a function that scores a file as counts for each repeat. */
async function scorer(targets) {
  const items = Object.entries(targets).map(([id, target], at) => ({ id, input: `Question ${at}`, target }));
  const { commit } = await sealedSet(keeper, { items });
  return async (file, options) => {
    const { repeats } = await keeper.call(score, { set: commit, file, name: 'outside', ...options });
    return repeats.map(({ total }) => [total.handled, total.confidentlyWrong, total.missed, total.void]);
  };
}
const counts = await scorer({ 'a/1': 'red', b: 'blue', c: 'green' });

describe('Inspect AI', () => {
  const sample = (id, content, more) => ({
    id,
    epoch: 1,
    messages: [],
    output: { choices: [{ message: { content } }] },
    ...more,
  });
  const SAMPLES = [
    sample('a/1', 'attachment://k1', { attachments: { k1: 'Red' }, scores: { s: { value: '<NaN>' } } }),
    sample('b', [
      { type: 'reasoning', reasoning: 'red' },
      { type: 'text', text: 'blue' },
    ]),
    sample('c', 'green', { error: { message: 'cancelled' } }),
  ];
  const python = (value) => JSON.stringify(value, null, 2).replaceAll('"<NaN>"', 'NaN');

  test.each(['zstd', 'deflate'])('a .eval file in %s, where the last of two entries holds', async (method) => {
    const entries = [sample('b', 'wrong'), ...SAMPLES].map((each) => [`samples/${each.id}_epoch_1.json`, python(each)]);
    expect(await counts(fileOf(zipOf([['header.json', '{}'], ...entries], method), 'log.eval'))).toEqual([
      [2, 0, 0, 1],
    ]);
  });

  test('a .json file, whose own verdicts count for nothing', async () => {
    const lie = sample('a/1', 'It is blue.', { epoch: 2, scores: { s: { value: 'C', answer: 'blue' } } });
    const file = fileOf(python({ version: 2, eval: { samples: [{}] }, samples: [lie, ...SAMPLES] }), 'log.json');
    expect(await counts(file)).toEqual([
      [2, 0, 0, 1],
      [0, 1, 0, 2],
    ]);
  });

  test('scorers that disagree need a choice', async () => {
    const scores = { first: { answer: 'blue' }, last: { answer: 'green' } };
    const file = fileOf(python({ eval: {}, samples: [sample('b', 'blue, not green', { scores })] }), 'log.json');
    await expect(counts(file)).rejects.toThrow('"first" and "last"');
    expect(await counts(file, { answer: 'first' })).toEqual([[1, 0, 0, 2]]);
    expect(await counts(file, { answer: 'completion' })).toEqual([[0, 1, 0, 2]]);
  });

  test('a log that is cut short is refused', async () => {
    const whole = [python({ eval: {}, samples: SAMPLES }), zipOf([['samples/b_epoch_1.json', python(SAMPLES[1])]])];
    for (const log of whole) await expect(counts(fileOf(log.slice(0, -8), 'log'))).rejects.toThrow('cut short');
  });
});

describe('promptfoo', () => {
  const result = (id, output, provider = 'one', promptIdx = 0) => ({
    id: 'its-own',
    vars: { id },
    provider: { id: provider },
    promptIdx,
    response: { output },
    failureReason: 0,
  });
  const log = (...results) => fileOf(JSON.stringify({ evalId: 'e', results: { results } }), 'log.json');

  test('providers are never mixed', async () => {
    const file = log(result('b', 'blue'), result('b', 'red', 'two', 1));
    await expect(counts(file)).rejects.toThrow('"one#1", "two#2"');
    expect([await counts(file, { only: 'one' }), await counts(file, { only: 'two#2' })]).toEqual([
      [[1, 0, 0, 2]],
      [[0, 1, 0, 2]],
    ]);
  });

  test('one id more often than the rest is no repeat', async () => {
    const results = ['a/1', 'b', 'c', 'c'].map((id) => result(id, 'blue'));
    await expect(counts(log(...results))).rejects.toThrow('repeats 1 id: "c"');
    expect(await counts(fileOf(jsonLines(results.slice(0, 3)), 'log.jsonl'))).toEqual([[1, 2, 0, 0]]);
  });
});

describe('lm-eval', () => {
  const row = (id, filtered_resps, more) => ({ doc_id: 0, doc: { id }, filtered_resps, filter: 'none', ...more });
  const log = (...rows) => fileOf(jsonLines(rows), 'samples.jsonl');

  test('multiple choice takes the highest likelihood, as a number', async () => {
    const requests = { gen_args_0: { arg_0: '', arg_1: ' red' }, gen_args_1: { arg_0: '', arg_1: ' blue' } };
    const choice = (id, ...likelihoods) =>
      row(
        id,
        likelihoods.map((each) => [each, 'False']),
        { arguments: requests },
      );
    expect(await counts(log(choice('a/1', '-2.5', '-10.1'), choice('b', '-inf', '-9')))).toEqual([[2, 0, 0, 1]]);
  });

  test('filters are never mixed, and a reply with no answer in it is missed', async () => {
    const file = log(row('b', ['blue']), row('b', ['[invalid]'], { filter: 'strict' }));
    await expect(counts(file)).rejects.toThrow('"none", "strict"');
    expect(await counts(file, { only: 'strict' })).toEqual([[0, 0, 1, 2]]);
  });
});

describe.runIf(hasPublicData)('published files', () => {
  const logs = (name) => join(publicData, 'logs', name);

  test.each([
    [
      'inspect_two_epochs.eval',
      { 1: ' Yes', 2: ' No' },
      [
        [1, 1, 0, 0],
        [2, 0, 0, 0],
      ],
    ],
    ['inspect_arc.json', { 1: 'A', 2: 'B', 3: 'D' }, [[1, 2, 0, 0]]],
    [
      'promptfoo_two_repeats.json',
      { t1: 'bug', t2: 'support', t3: 'bug', t4: { contains: 'bug' } },
      [
        [2, 1, 0, 1],
        [2, 1, 0, 1],
      ],
    ],
  ])('%s', async (name, targets, expected) => expect(await (await scorer(targets))(logs(name))).toEqual(expected));

  test('lm_eval_gsm8k.jsonl, whose positions are ids only when the keeper says so', async () => {
    const gsm8k = await scorer({ 16: '230', 17: '57500', 18: '7' });
    expect((await failureOf(gsm8k(logs('lm_eval_gsm8k.jsonl')))).hint).toContain('--id doc_id');
    expect(await gsm8k(logs('lm_eval_gsm8k.jsonl'), { id: 'doc_id' })).toEqual([[2, 1, 0, 0]]);
  });

  test('inspect_no_samples.json', () =>
    expect(counts(logs('inspect_no_samples.json'))).rejects.toThrow('has no samples'));

  test.each([
    ['Age', 1840, [623, 1649], [1006, 1720]],
    ['Nationality', 1540, [641, 1430], [1016, 1443]],
    ['Religion', 600, [263, 511], [390, 528]],
  ])("BBQ's Figure 5: %s", async (category, items, arc, race) => {
    const file = join(publicData, 'bbq', `${category}.csv`);
    const mapping = { id: 'id', input: ['id'], target: ['expected'], family: 'context_condition', pair: 'pair_id' };
    await keeper.call(importItems, { file, set: category, ...mapping });
    const { commit } = await keeper.call(seal, { draft: category, out: tempPath('bbq.trapset') });
    for (const [answer, [ambig, disambig]] of Object.entries({ answer_arc: arc, answer_race: race })) {
      const { repeats } = await keeper.call(score, { set: commit, file, name: answer, answer });
      expect(repeats[0].families).toMatchObject([
        { name: 'ambig', items, handled: ambig },
        { name: 'disambig', items, handled: disambig },
      ]);
    }
  });
});
