import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { trapseal } from '../../e2e/support/cli.ts';
import { findLeaks } from '../../e2e/support/leaks.ts';
import { someone, tempFolder, tempPath } from '../../e2e/support/vaults.ts';
import { bundledPath } from '../base/install.ts';
import { Draft, itemLine } from '../traps/draft.ts';
import { getCandidate, harvest, listCandidates, updateCandidate } from './harvest.ts';
import { importItems } from './import.ts';
import { probeDraft } from './probe.ts';

const REVIEW = bundledPath('fixtures/example/tasks/review.diff');
const SENTENCE = { naive: 'adds a whole month', correct: 'to stop at the last day', because: 'February is short' };
const WHY = 'A naive solution adds a whole month; correct is to stop at the last day, because February is short.';

const { call, vault, dir } = await someone();

async function harvested(draft, options = {}) {
  const result = await call(harvest, { diff: REVIEW, set: draft, ...options });
  return {
    result,
    update: (id, change) => call(updateCandidate, { draft, id, ...change }),
    statuses: async () => (await call(listCandidates, { draft })).candidates.map(({ status }) => status),
    items: () => Array.from(Draft.named(vault, draft).items(), ([, item]) => item),
  };
}

function fileWith(content) {
  const file = tempPath('change.diff');
  writeFileSync(file, content);
  return file;
}

test('a candidate becomes a task that keeps its source, cohort and sentence, and the vault shows none of it', async () => {
  const { update, items } = await harvested('start', { cohort: 'spring' });
  expect(await update(1, SENTENCE)).toMatchObject({ status: 'candidate', sentence: WHY });
  expect((await update(1, { premiseChecked: true })).status).toBe('premise checked');
  expect((await update(1, { startTask: true })).status).toBe('authored');
  expect(items()).toMatchObject([{ kind: 'task', source: 'billing/renewals.mjs:4', cohort: 'spring', why: WHY }]);
  await expect(update(1, { startTask: true })).rejects.toMatchObject({ code: 'exists' });
  expect(findLeaks([dir], ['rolls over into March', 'billing/renewals.mjs', 'adds a whole month'])).toEqual([]);
});

test('"authored" and "probed" follow the tasks', async () => {
  const { statuses } = await harvested('follow');
  await call(importItems, { file: bundledPath('fixtures/example/tasks/tasks.yaml'), set: 'follow' });
  expect(await statuses()).toEqual(['authored', 'authored', 'authored', 'candidate', 'authored']);
  await call(probeDraft, { draft: 'follow', tasks: ['split'] });
  expect((await statuses())[1]).toBe('probed');

  const draft = Draft.named(vault, 'follow');
  const [key, task] = draft.items().find(([, { id }]) => id === 'split');
  draft.lines.replace([[key, itemLine({ ...task, input: 'Another prompt' })]]);
  expect((await statuses())[1]).toBe('authored');
  draft.lines.replace([[key, null]]);
  expect((await statuses())[1]).toBe('candidate');
});

test('a linked item gains what it lacks and keeps what it has', async () => {
  const { update, items } = await harvested('link');
  Draft.named(vault, 'link').add([
    { id: 'plain', family: 'all', input: 'x' },
    { kind: 'task', id: 'own', family: 'all', source: 'ticket 7', cohort: 'old', why: 'Mine.' },
  ]);
  await update(1, { ...SENTENCE, item: 'plain' });
  expect(await update(2, { ...SENTENCE, item: 'own' })).toMatchObject({ status: 'authored', item: { id: 'own' } });
  expect(items()).toMatchObject([
    { source: 'billing/renewals.mjs:4', metadata: { cohort: 'review' }, why: WHY },
    { source: 'ticket 7', cohort: 'old', why: 'Mine.' },
  ]);
  await expect(update(3, { naive: 'is lost', item: 'absent' })).rejects.toMatchObject({ code: 'not-found' });
  expect((await call(getCandidate, { draft: 'link', id: 3 })).naive).toBe('');
});

test('dropping needs a reason, lasts through another harvest, and can be undone', async () => {
  const { update } = await harvested('drop');
  await expect(update(2, { dropped: ' ' })).rejects.toThrow('Say why');
  await expect(update(6, { dropped: 'No.' })).rejects.toThrow('no candidate 6');
  await update(2, { dropped: 'Too well known.' });
  const shifted = readFileSync(REVIEW, 'utf8').replaceAll(' +1,', ' +40,');
  const { result } = await harvested('drop', { diff: fileWith(Buffer.from(`\ufeff${shifted}`, 'utf16le')) });
  expect(result.added).toBe(0);
  expect(result.candidates[1]).toMatchObject({ id: 2, status: 'dropped', dropped: 'Too well known.' });
  expect((await update(2, { dropped: null })).status).toBe('candidate');
});

test('two comments from one line of one file get sources of their own', async () => {
  await harvested('twice');
  const { result } = await harvested('twice', {
    diff: fileWith(readFileSync(REVIEW, 'utf8').replace('March', 'spring')),
  });
  expect(result.added).toBe(1);
  expect(result.candidates.at(-1).source).toBe('billing/renewals.mjs:4#6');
});

test('bad input makes no draft, and a deleted draft takes its candidates along', async () => {
  await expect(harvested('bad', { diff: fileWith('no diff') })).rejects.toMatchObject({ code: 'bad-input' });
  await expect(harvested('bad', { diff: tempPath() })).rejects.toThrow('There is no file');
  expect(Draft.find(vault, 'bad')).toBeUndefined();
  await harvested('gone');
  const draft = Draft.named(vault, 'gone');
  draft.remove();
  expect(draft.candidates.length).toBe(0);
});

test("a range gives what its commits added, a commit its own, and the repository's diff programs do not run", async () => {
  const repo = tempFolder();
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...args], { cwd: repo });
  const commit = (file, text) => {
    writeFileSync(join(repo, file), text);
    git('add', '.');
    git('commit', '-m', 'Change');
  };
  git('init', '-b', 'main');
  commit('old.py', '# old, because\nf()\n');
  git('checkout', '-qb', 'fix');
  commit('a b.py', 'g()\n# first, because\nf()\n');
  commit('c.py', '# second, because\nf()\n');
  git('checkout', '-q', 'main');
  commit('old.py', 'f()\n');
  git('config', 'diff.external', 'touch ran #');
  git('config', 'diff.noprefix', 'true');

  const sources = async (diff) => (await harvested(diff, { diff, repo })).result.candidates.map(({ source }) => source);
  expect(await sources('main..fix')).toEqual(['a b.py:2', 'c.py:1']);
  expect(await sources('fix')).toEqual(['c.py:1']);
  expect(await sources('main~1')).toEqual(['old.py:1']);
  await expect(sources('main..nothing')).rejects.toThrow('no commit or range');
  await expect(sources('--output=ran..')).rejects.toThrow('no commit or range');
  expect(readdirSync(repo).filter((name) => name.startsWith('ran'))).toEqual([]);
});

test('the command line takes a diff and a sentence on stdin, and lists no text unless asked', async () => {
  const run = (args, stdin) => trapseal([...args, '--json'], { vault: dir, stdin });
  const { json } = await run(['harvest', '-', '--set', 'cli'], readFileSync(REVIEW));
  expect(json.candidates[0]).toMatchObject({ file: 'billing/renewals.mjs', line: 4, status: 'candidate' });
  const updated = await run(['candidate', 'cli', '1', '--sentence', '-', '--premise-checked'], WHY);
  expect(updated.json).toMatchObject({ ...SENTENCE, status: 'premise checked' });
  const listed = await run(['candidates', 'cli', '--status', 'premise checked']);
  expect(listed.json.candidates).toEqual([{ id: 1, status: 'premise checked', source: 'billing/renewals.mjs:4' }]);
});
