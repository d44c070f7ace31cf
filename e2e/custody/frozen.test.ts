// What a release stored must open whole in every later one. These files are never made again.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { unwatched } from '../../main/base/work.ts';
import { KIND_NAMES } from '../../main/custody/envelope.ts';
import * as operations from '../../main/operations/index.ts';
import { Session } from '../../main/operations/session.ts';
import { tempPath } from '../support/vaults.ts';

const folder = join(import.meta.dirname, '../../fixtures/frozen/v1');
const frozen = (name) => join(folder, name);
const passphrase = 'frozen fixture';
const byName = { ...operations };

const sessions = [];
afterAll(() => {
  for (const session of sessions) session.lock();
});

function inVault(dir) {
  const session = new Session(dir);
  sessions.push(session);
  return (name, input = {}) => byName[name].call(input, { ...unwatched, session });
}

async function copyOfVault(name) {
  const dir = tempPath(name);
  cpSync(frozen(name), dir, { recursive: true });
  const call = inVault(dir);
  await call('unlock', { passphrase });
  return call;
}

const [keeper, reviewer] = await Promise.all(['keeper', 'reviewer'].map(copyOfVault));
const handledIn = ({ runs }) =>
  runs.map(({ design, results }) => [design, ...results.repeats.map(({ total }) => total.handled)]);

test('a file of every kind is read, and verifies', async () => {
  const files = readdirSync(folder).filter((name) => /\.(trap|scorecard)/.test(name));
  const { files: verdicts } = await inVault(tempPath())('verify', { files: files.map(frozen) });
  expect(verdicts.filter(({ ok }) => !ok)).toEqual([]);
  const kinds = Object.keys(KIND_NAMES).filter((kind) => kind !== 'ledger-entry');
  expect(new Set(verdicts.map(({ kind }) => (kind === 'set' ? 'manifest' : kind)))).toEqual(new Set(kinds));
});

test("the reviewer's vault opens the record, with its errata and burns, and runs a submission again", async () => {
  const [{ commit: set }] = (await reviewer('listSets')).sets;
  const opened = await reviewer('openedSet', { set });
  expect(opened).toMatchObject({
    ok: true,
    errata: [{ reason: 'The log can be read in two ways.' }],
    burned: { length: 5 },
  });
  expect(handledIn(opened)).toEqual([
    ['keywords', 16],
    ['careful', 23, 23],
    ['constant', 8],
  ]);
  expect((await reviewer('unseal', { set: frozen('set.trapset'), files: [frozen('second.trapshare')] })).ok).toBe(true);
  expect(await reviewer('rerun', { set, run: 'careful' })).toMatchObject({ items: 25, differing: 0 });
});

test('a record of tasks and a record of a study are judged as they were', async () => {
  const tasks = await keeper('unseal', { set: frozen('tasks.traprecord'), files: [frozen('tasks.scorecard')] });
  expect(tasks).toMatchObject({ ok: true, runs: [{ results: { passRates: { passAt1: 2 / 9, passAt2: 5 / 9 } } }] });
  const study = await keeper('unseal', { set: frozen('study.traprecord') });
  expect(study.checks.at(-1)).toMatchObject({ label: 'Every study followed its plan', result: 'pass' });
  const { verdict, arms, batches } = await keeper('studyResults', { set: study.commit });
  expect(verdict.claim.sentence).toContain('With the checklist, the clerk fell for 49% fewer traps');
  expect(arms[3].texts[0].text).toContain('calendar.\nModels like you most often miss this: ');
  expect(batches.slice(0, 2)).toMatchObject([
    { stage: 'practice', made: 270 },
    { stage: 'registered', made: 1152 },
  ]);
});

test("the keeper's vault keeps its drafts and budgets, and goes on working", async () => {
  expect((await keeper('listDrafts')).drafts.map(({ name }) => name).sort()).toEqual([
    'reports',
    'requests',
    'tasks',
    'unsealed',
  ]);
  expect((await keeper('listCandidates', { draft: 'tasks' })).total).toBe(5);
  await keeper('undoEdit', { draft: 'unsealed' });
  expect(await keeper('seal', { draft: 'unsealed', out: tempPath() })).toMatchObject({
    title: 'Tarnwick bug reports',
    items: 25,
  });
  const card = await keeper('run', { submission: frozen('design.trapsub') });
  expect(card).toMatchObject({ repeats: [{ total: { handled: 23 } }], bar: { met: true } });
  expect((await keeper('setStatus', { set: card.commit })).designers).toMatchObject([{ runsLeft: 1 }]);
});

test('the backup restores', async () => {
  const call = inVault(tempPath('restored'));
  await call('restore', { file: frozen('keeper.trapbackup'), passphrase });
  await call('unlock', { passphrase });
  expect((await call('runAnswers', { set: frozen('set.trapset'), run: 'careful' })).total).toBe(50);
});
