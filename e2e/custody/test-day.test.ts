import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { burn, erratum, record, reveal } from '../../main/operations/custody.ts';
import { importItems } from '../../main/operations/import.ts';
import { openedItems, openedSet, rerun } from '../../main/operations/opened.ts';
import { run } from '../../main/operations/run.ts';
import { seal } from '../../main/operations/seal.ts';
import { show } from '../../main/operations/show.ts';
import { hold, listSets, release, unseal } from '../../main/operations/test-day.ts';
import { verify } from '../../main/operations/verify.ts';
import { failureOf, ITEMS, SEALED_TEXTS, sealedSet, submitted } from '../support/ceremony.ts';
import { findLeaks } from '../support/leaks.ts';
import { someone, tempFolder, tempPath } from '../support/vaults.ts';
import { signedAnew } from './world.ts';

const [keeper, designer, first, second, third] = await Promise.all(
  ['Keeper', 'Designer', 'First', 'Second', 'Third'].map(someone),
);
const reviewers = [first, second, third];
const written = async (who, operation, input) => (await who.call(operation, { ...input, out: tempPath() })).out;
const runs = async (set, script, options) =>
  keeper.call(run, { submission: await submitted(designer, set, script, options), admit: true, out: tempPath() });
const reportIn = (folder) => readFileSync(join(folder, 'report.html'), 'utf8');

test('a reviewer collects files as they come, opens, and sees items by designs', async () => {
  const set = await sealedSet(keeper, { reviewers });
  const { out: scorecard } = await runs(set, 'echo yes', { name: 'yes' });
  await runs(set, 'grep -Eq "Jupiter|sweet" && echo no || echo yes', { name: 'right' });
  const held = await first.call(hold, { files: [await written(keeper, record, { set: set.out }), scorecard] });
  expect(held).toMatchObject({ roles: ['reviewer'], sharesInHand: 1, canUnseal: false, scorecards: 1 });
  const share = await written(third, release, { set: set.out, to: 'First' });
  const { holders, canUnseal } = await first.call(hold, { files: [share] });
  expect([holders.map(({ inHand }) => inHand), canUnseal]).toEqual([[true, false, true], true]);
  expect(await failureOf(first.call(openedSet, { set: set.commit }))).toMatchObject({ code: 'refused' });

  const { checks } = await first.call(unseal, { set: set.out, commit: set.commit });
  expect(checks.map(({ result }) => result)).toEqual(Array(8).fill('pass'));
  expect(findLeaks([first.dir], SEALED_TEXTS)).toEqual([]);
  expect((await first.call(listSets)).sets).toMatchObject([{ commit: set.commit, opened: true }]);
  const { rows } = await first.call(openedItems, { set: set.commit, only: 'differing' });
  expect(
    rows.map(({ item, attempts }) => [item.id, item.handling, attempts.flat().map(({ answer }) => answer)]),
  ).toEqual([
    ['salt-2', 'no', ['yes', 'no']],
    ['moon-2', 'no', ['yes', 'no']],
  ]);
  const found = async (search) => (await first.call(openedItems, { set: set.commit, search })).total;
  expect([await found('ATLANTIC'), await found('target')]).toEqual([2, 0]);
});

test('reviewers open a set without its keeper, and its items import again', async () => {
  const set = await sealedSet(keeper, { reviewers });
  const files = [await written(second, release, { set: set.out, to: 'Third' })];
  const { out, checks } = await third.call(unseal, { set: set.out, files, out: tempPath() });
  expect(checks.map(({ result }) => result)).toEqual([...Array(3).fill('pass'), ...Array(5).fill('skipped')]);
  expect(await third.call(importItems, { file: join(out, 'items.jsonl'), set: 'again' })).toMatchObject({
    items: 6,
    pairs: 2,
  });
});

test('before the opening date, releasing and opening need a reason, which the report shows', async () => {
  const set = await sealedSet(keeper, { reviewers, opens: '1 March 2999' });
  const out = tempPath();
  expect(await failureOf(second.call(release, { set: set.out, to: 'First', out }))).toMatchObject({
    code: 'too-early',
  });
  expect(existsSync(out)).toBe(false);
  await second.call(release, { set: set.out, to: 'First', out, early: 'The launch moved up' });
  expect(await failureOf(first.call(unseal, { set: set.out, files: [out] }))).toMatchObject({ code: 'too-early' });
  const opened = await written(first, unseal, { set: set.out, files: [out], early: 'So we agreed' });
  expect(reportIn(opened)).toMatch(/The launch moved up.*So we agreed/s);

  const silent = signedAnew(out, second, (share) => Object.assign(share, { early: undefined }));
  const files = [silent, await written(keeper, record, { set: set.out })];
  const { checks } = await first.call(unseal, { set: set.out, files, early: 'So we agreed' });
  expect(checks.filter(({ result }) => result !== 'pass')).toMatchObject([
    { result: 'fail', detail: expect.stringMatching(/^Second .* gave no reason\.$/) },
  ]);
});

test('a reviewer runs a submission again, and sees which answers differ', async () => {
  const set = await sealedSet(keeper, { reviewers: [first] });
  process.env.MOOD = 'yes';
  const script = 'grep -q Jupiter && echo $MOOD || echo yes';
  const submission = await submitted(designer, set, script, { asks: { env: ['MOOD'] } });
  const grants = { env: ['MOOD'] };
  await keeper.call(run, { submission, admit: true, grants });
  const file = await written(keeper, record, { set: set.out });
  await first.call(unseal, { set: file });
  expect(await first.call(rerun, { set: file, run: 'design', grants })).toMatchObject({ differing: 0 });
  process.env.MOOD = 'no';
  expect((await first.call(rerun, { set: file, run: 'design', grants })).differences).toMatchObject([
    { id: 'moon-2', recorded: [{ answer: 'yes' }], now: { answer: 'no', outcome: 'handled' } },
  ]);
});

test('what is run again has the time limit that it had', async () => {
  const set = await sealedSet(keeper, { items: [{ input: 'Is this slow?', target: 'yes' }] });
  const submission = await submitted(designer, set, 'sleep 20; echo yes');
  const card = await keeper.call(run, { submission, admit: true, timeout: 0.05 });
  expect(card).toMatchObject({ timeout: 0.05, repeats: [{ total: { void: 1 } }] });
  await keeper.call(unseal, { set: set.out });
  expect(await keeper.call(rerun, { set: set.out, run: 'design' })).toMatchObject({ items: 1, differing: 0 });
});

describe('partial opening', () => {
  test('a reveal proves one family to anyone, and gives away nothing of the rest', async () => {
    const set = await sealedSet(keeper);
    const file = await written(keeper, reveal, { set: set.out, family: 'sky' });
    expect((await designer.call(verify, { files: [file], commit: set.commit })).ok).toBe(true);
    expect((await designer.call(show, { file })).items.map(({ id }) => id).sort()).toEqual(['moon-1', 'moon-2']);
    expect(findLeaks([file], SEALED_TEXTS.slice(2))).toEqual([]);

    await keeper.call(burn, { set: set.out, family: 'sea', cause: 'leaked' });
    expect(await runs(set)).toMatchObject({
      burnedFamilies: ['sky', 'sea'],
      repeats: [{ unseen: { items: 2, handled: 2 }, burned: { items: 4, handled: 2 } }],
    });
  });

  test('an erratum keeps its reason sealed, and results are given with and without the item', async () => {
    const set = await sealedSet(keeper);
    await runs(set);
    const reason = 'The question is about a planet with many moons';
    await keeper.call(erratum, { set: set.out, item: 'moon-2', reason });
    const file = await written(keeper, record, { set: set.out });
    expect(findLeaks([keeper.dir, file], [reason])).toEqual([]);
    const opened = await keeper.call(unseal, { set: file, out: tempPath() });
    expect(opened).toMatchObject({ ok: true, errata: [{ id: 'moon-2', reason }] });
    expect(opened.runs[0].results.repeats).toMatchObject([
      { total: { items: 6, handled: 4 }, withoutWithdrawn: { items: 5, handled: 4 } },
    ]);
    expect(reportIn(opened.out)).toContain('Without withdrawn items');
  });
});

test("users' text stays text in the report and the spreadsheet", async () => {
  const markup = '<script>alert(1)</script>';
  const items = [...ITEMS, { id: '=1+1', family: markup, input: `${markup} in an input`, target: 'no' }];
  const set = await sealedSet(keeper, { items });
  await runs(set, `echo '=HYPERLINK("x") ${markup}'`, { name: markup });
  const out = await written(keeper, unseal, { set: set.draft });
  expect(reportIn(out)).not.toContain('<script');
  expect(readFileSync(join(out, 'attempts.csv'), 'utf8')).not.toMatch(/(^|,)"?=/m);
});

describe('sealing', () => {
  test('a sealed draft writes the same file again, takes no new terms, and names its plain sources', async () => {
    const { draft, out, plainSources } = await sealedSet(keeper, { budget: 5 });
    expect(plainSources).toEqual([expect.stringMatching(/items\.jsonl$/)]);
    expect(readFileSync(await written(keeper, seal, { draft, budget: 5 }))).toEqual(readFileSync(out));
    expect(await failureOf(written(keeper, seal, { draft, budget: 6 }))).toMatchObject({ code: 'refused' });
  });

  test.each([
    ['check-failed', { items: ITEMS.slice(1) }],
    ['usage', { reviewers: [first], quorum: 2 }],
    ['usage', { reviewers: [first, first] }],
    ['usage', { opens: '03/04/2030' }],
  ])('is refused with %s', async (code, terms) =>
    expect(await failureOf(sealedSet(keeper, terms))).toMatchObject({ code }),
  );

  test('show and verify name the first commit that holds the file', async () => {
    const repository = tempFolder();
    const file = join(repository, 'x.trapset');
    copyFileSync((await sealedSet(keeper)).out, file);
    const git = (...args) =>
      String(
        execFileSync('git', ['-c', 'user.name=Keeper', '-c', 'user.email=k@example.org', ...args], { cwd: repository }),
      ).trim();
    git('init', '-q');
    expect((await designer.call(show, { file })).firstCommit).toBeUndefined();
    git('add', '.');
    git('commit', '-qm', 'Seal');
    const commit = git('rev-parse', 'HEAD');
    git('commit', '-qm', 'Later', '--allow-empty');
    expect((await designer.call(show, { file })).firstCommit).toMatchObject({ commit });
    expect((await designer.call(verify, { files: [file] })).files).toMatchObject([{ firstCommit: { commit } }]);
  });
});
