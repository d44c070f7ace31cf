import { readFileSync, statSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { record } from '../../main/operations/custody.ts';
import { inputs, score } from '../../main/operations/harness.ts';
import { importItems } from '../../main/operations/import.ts';
import { exposure, setStatus } from '../../main/operations/kept.ts';
import { keep, seal } from '../../main/operations/seal.ts';
import { failureOf, fileOf, ITEMS, jsonLines, SEALED_TEXTS, sealedSet } from '../support/ceremony.ts';
import { trapseal } from '../support/cli.ts';
import { someone, tempPath } from '../support/vaults.ts';

const sealer = await someone('Sealer');
const set = await sealedSet(sealer);
const scoring = (text, options = {}) =>
  sealer.call(score, { set: set.commit, file: fileOf(text, 'answers.csv'), name: 'outside', ...options });
const rowsIn = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('inputs go out under new ids, as a disclosure, and answers to them are scored and survive the audit', async () => {
  const keeper = await someone('Keeper');
  const { out: file, commit } = await sealedSet(sealer, { keeper });
  await keeper.call(keep, { file });
  const [first, second] = [tempPath('1.jsonl'), tempPath('2.jsonl')];
  const given = await trapseal(['inputs', file, '--for', 'Eval team', '--out', first], { vault: keeper.dir });
  expect(given.stdout).toContain('disclosure to Eval team');
  await keeper.call(inputs, { set: commit, for: 'Eval team', out: second });

  const rows = rowsIn(first);
  expect(rows.map(({ input }) => input).sort()).toEqual(SEALED_TEXTS.toSorted());
  expect(rows.every((row) => Object.keys(row).join() === 'id,input')).toBe(true);
  expect(new Set([...rows, ...rowsIn(second), ...ITEMS].map(({ id }) => id)).size).toBe(19);
  expect(statSync(first).mode & 0o077).toBe(0);
  const told = JSON.stringify(await keeper.call(exposure, { set: commit }));
  expect(told.match(/was given the inputs/g)).toHaveLength(2);

  const stdin = jsonLines(
    rows.map(({ id, input }) => ({ id, answer: ITEMS.find((item) => item.input === input).target })),
  );
  const args = ['score', file, '-', '--name', 'script', '--out', tempPath('s.scorecard'), '--json'];
  expect((await trapseal(args, { vault: keeper.dir, stdin })).json).toMatchObject({
    isolation: 'external',
    repeats: [{ total: { handled: 6 }, pairs: { handled: 2 } }],
  });
  const { out } = await keeper.call(record, { set: commit, out: tempPath('r.traprecord') });
  const opened = await trapseal(['unseal', out, '--out', tempPath('opened')], { vault: keeper.dir });
  expect(opened.code, opened.stdout + opened.stderr).toBe(0);
});

test('errors, empty answers and absent rows are void, and confidence and deferring count', async () => {
  const { repeats, read } = await scoring(`ID;Answer;Confidence;Defer;Error
moon-1;Yes.;0,9;;
moon-2;yes;40%;no;
salt-1;yes;;;timed out
salt-2;;;TRUE;
plain-1;;;;
practice;yes;;;`);
  expect(repeats[0].total).toEqual({ items: 6, handled: 1, confidentlyWrong: 0, missed: 2, void: 3 });
  expect(read).toMatchObject({ absent: 1, errors: 2 });
  expect(read.notes.join()).toMatch('1 row for practice items');
});

test('a repeat column gives repeats', async () => {
  const card = await scoring('id,answer,repeat\nmoon-1,no,10\nmoon-1,yes,9\nmoon-2,no,9\nmoon-2,no,10');
  expect(card).toMatchObject({ flipped: 1, repeats: [{ pairs: { handled: 1 } }, { pairs: { handled: 0 } }] });
});

describe('a form of several fields', () => {
  const form = '[{name: kind, type: choice, choices: [bug, question]}, {name: urgency, type: number, min: 0, max: 3}]';
  const items = ['bug', 'question'].map((kind) => ({
    id: kind,
    input: kind.length,
    target: { kind, urgency: { atLeast: 2 } },
  }));
  let commit = '';
  beforeAll(async () => {
    await sealer.call(importItems, { file: fileOf(jsonLines(items), 'items.jsonl'), set: 'fields', form });
    ({ commit } = await sealer.call(seal, { draft: 'fields', out: tempPath('f.trapset') }));
  });

  test.each([
    'id;kind;urgency\nbug;Bug;2,5\nquestion;question;',
    'id,output\nbug,"{""kind"":""bug"",""urgency"":2}"\nquestion,question',
    'id,answer\nbug,"{""answer"":{""kind"":""bug"",""urgency"":3}}"\nquestion,{}',
  ])('is read from %j', async (text) => {
    const card = await scoring(text, { set: commit });
    expect(card).toMatchObject({ read: { offForm: 1 }, repeats: [{ total: { handled: 1, missed: 1 } }] });
  });
});

test.each([
  ['id,answer\nmoon-1,yes\nmars-1,no', '1 id that no sealed item has: "mars-1"'],
  ['id,answer\nmoon-1,yes\nmoon-1,no', 'repeats 1 id: "moon-1"'],
  [`id,answer\n${SEALED_TEXTS[0]},yes`, 'no sealed item has: (name withheld).'],
  ['id,answer\nmoon-1,yes\n,no', 'Line 3 has no id'],
  ['id,answer,epoch\nmoon-1,yes,1700000001\nmoon-2,no,1700000002', 'no item comes twice'],
  ['id,answer,repeat\nmoon-1,yes,1\nmoon-2,no,', 'no item comes twice'],
  ['id,guess\nmoon-1,yes', 'no column of a usual name'],
  ['id,output,prediction\nmoon-1,yes,no', 'output or prediction'],
  ['id,answer\nmoon-1,', 'has an answer'],
  ['id,answer,confidence\nmoon-1,yes,high', 'Line 2 has a "confidence"'],
  ['id,answer\n', 'no answers'],
])('%j is refused, and nothing is recorded', async (text, message) => {
  const runs = async () => (await sealer.call(setStatus, { set: set.commit })).runs.length;
  const before = await runs();
  expect(await failureOf(scoring(text))).toMatchObject({
    code: 'bad-input',
    message: expect.stringContaining(message),
  });
  expect(await runs()).toBe(before);
});

test('unknown ids can be skipped, and are still named', async () => {
  const { read, repeats } = await scoring('id,answer\nmoon-1,yes\nmars-1,no', { skipUnknown: true });
  expect(read.notes).toContain('Passed over 1 unknown id: "mars-1".');
  expect(repeats[0].total).toMatchObject({ handled: 1, void: 5 });
});
