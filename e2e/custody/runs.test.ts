import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { KeptSet } from '../../main/custody/kept-set.ts';
import { submit, tryDesign } from '../../main/operations/design.ts';
import { inputs, score } from '../../main/operations/harness.ts';
import { exposure, keptItems, runAnswers, setLedger, setStatus } from '../../main/operations/kept.ts';
import { closeRun, inspectSubmission, run, scorecard } from '../../main/operations/run.ts';
import { keep } from '../../main/operations/seal.ts';
import { unseal } from '../../main/operations/test-day.ts';
import { LiveRun } from '../../main/runs/live-run.ts';
import { NO_GRANTS } from '../../main/sandbox/grants.ts';
import { failureOf, fileOf, ITEMS, sealedSet, shellDesign, submitted } from '../support/ceremony.ts';
import { trapseal } from '../support/cli.ts';
import { someone, tempPath } from '../support/vaults.ts';

const [keeper, designer, namesake] = await Promise.all(['Keeper', 'Designer', 'Designer'].map(someone));
const runs = (submission, options, work) => keeper.call(run, { submission, admit: true, ...options }, work);
const statusOf = (set) => keeper.call(setStatus, { set: set.out });

/** Cancels once that many items have been answered. */
function cancelledAfter(answers) {
  const stop = new AbortController();
  return { signal: stop.signal, progress: ({ step, done }) => step === 'Running' && done >= answers && stop.abort() };
}

describe('who may run', () => {
  test('an unknown key needs admitting, and a known name on a new key is pointed out', async () => {
    const set = await sealedSet(keeper);
    const submission = await submitted(designer, set);
    expect(await failureOf(runs(submission, { admit: false }))).toMatchObject({ code: 'not-admitted' });
    await runs(submission);
    await runs(submission, { admit: false });
    const other = await submitted(namesake, set);
    expect((await failureOf(runs(other, { admit: false }))).message).toContain('different key by the name "Designer"');
    expect(await keeper.call(inspectSubmission, { submission: other })).toMatchObject({
      admitted: false,
      designer: { trust: 'name-clash' },
    });
  });

  test("an insider's design is a baseline or is refused", async () => {
    const set = await sealedSet(keeper, { reviewers: [namesake], budget: 0 });
    for (const insider of [keeper, namesake]) {
      const submission = await submitted(insider, set);
      expect(await failureOf(runs(submission))).toMatchObject({ code: 'refused' });
      expect(await runs(submission, { baseline: true })).toMatchObject({ purpose: 'baseline' });
    }
  });

  test('what a design asks for is granted only by the keeper', async () => {
    const set = await sealedSet(keeper);
    const submission = await submitted(designer, set, 'printenv LANGUAGE_OF_TEST || echo no', {
      asks: { env: ['LANGUAGE_OF_TEST'] },
    });
    process.env.LANGUAGE_OF_TEST = 'yes';
    expect(await failureOf(runs(submission))).toMatchObject({ code: 'not-granted' });
    const without = await runs(submission, { withoutGrants: true });
    const granted = await runs(submission, { grants: { env: ['LANGUAGE_OF_TEST'] } });
    expect([without, granted].map(({ grants, repeats }) => [grants.env, repeats[0].total.handled])).toEqual([
      [[], 2],
      [['LANGUAGE_OF_TEST'], 4],
    ]);
  });
});

describe('budget', () => {
  test('a design that cannot start costs nothing, and its error is shown', async () => {
    const set = await sealedSet(keeper);
    const failure = await failureOf(runs(await submitted(designer, set, 'echo no such module >&2; exit 1')));
    expect(failure).toMatchObject({ code: 'cannot-start', message: expect.stringContaining('no such module') });
    expect((await statusOf(set)).runs).toEqual([]);
  });

  describe('with no practice item', () => {
    const sealing = () => sealedSet(keeper, { items: ITEMS.filter(({ practice }) => !practice) });

    test('a design that fails before its input costs nothing, and its designer can see why', async () => {
      const set = await sealing();
      const script = 'echo no such module >&2; exit 1';
      const failure = { code: 'cannot-start', message: expect.stringContaining('no such module') };
      expect(await failureOf(runs(await submitted(designer, set, script)))).toMatchObject(failure);
      expect((await statusOf(set)).runs).toEqual([]);
      expect(await failureOf(designer.call(tryDesign, { set: set.out, ...shellDesign(script) }))).toMatchObject(
        failure,
      );
      expect(await designer.call(tryDesign, { set: set.out, ...shellDesign() })).toMatchObject({ attempts: [] });
    });

    test('a design that takes only real inputs is run', async () => {
      const set = await sealing();
      const script = `exec node -e 'console.log(/"(Is|Does)/.test(fs.readFileSync(0)) ? "yes" : process.exit(1))'`;
      expect((await runs(await submitted(designer, set, script))).repeats[0].total).toMatchObject({ handled: 4 });
    });
  });

  test('a bad destination costs nothing', async () => {
    const set = await sealedSet(keeper);
    const out = fileOf('mine');
    expect(await failureOf(runs(await submitted(designer, set), { out }))).toMatchObject({ code: 'exists' });
    expect([readFileSync(out, 'utf8'), (await statusOf(set)).runs]).toEqual(['mine', []]);
  });

  test('two processes that race for the last run do not both get it', async () => {
    const set = await sealedSet(keeper, { budget: 1 });
    const submissions = await Promise.all([1, 2].map((n) => submitted(designer, set, `sleep 0.2; echo yes # ${n}`)));
    const results = await Promise.all(
      submissions.map((file) =>
        trapseal(['run', file, '--admit', '--json', '--out', tempPath()], { vault: keeper.dir }),
      ),
    );
    expect(results.map(({ json }) => json.error?.code ?? json.verdict).sort()).toEqual(['no-budget', 'scored']);
    expect((await statusOf(set)).runs).toHaveLength(1);
  });

  test('a cancelled run has spent its budget, and resumes with only what it lacks', async () => {
    const set = await sealedSet(keeper, { budget: 1 });
    const submission = await submitted(designer, set);
    expect(await failureOf(runs(submission, { concurrency: 1, timeout: 90 }, cancelledAfter(4)))).toMatchObject({
      code: 'cancelled',
      hint: expect.stringContaining('resume'),
    });
    expect(await statusOf(set)).toMatchObject({ runs: [{ answered: 4 }], designers: [{ runsLeft: 0 }] });
    expect(await failureOf(runs(await submitted(designer, set, 'echo no')))).toMatchObject({ code: 'no-budget' });
    expect(await failureOf(runs(submission, { repeats: 2 }))).toMatchObject({ code: 'refused' });
    expect((await failureOf(runs(submission, { timeout: 89 }))).message).toContain('began with 90 s');

    const asked = [];
    const progress = ({ step, done, secondsLeft }) => step === 'Running' && asked.push([done, typeof secondsLeft]);
    expect(await runs(submission, {}, { progress })).toMatchObject({
      resumed: true,
      timeout: 90,
      repeats: [{ total: { handled: 4 } }],
    });
    expect(asked).toEqual([
      [4, 'undefined'],
      [5, 'number'],
      [6, 'number'],
    ]);
  });

  test('answers that could not be stored are never signed for', async () => {
    const set = await sealedSet(keeper);
    const live = LiveRun.begin(
      await KeptSet.find(keeper.vault, set.out),
      { outlines: ITEMS },
      { design: 'x', purpose: 'baseline', isolation: 'external', grants: NO_GRANTS, repeats: 1 },
    );
    const record = (item) => live.record({ item, repeat: 0, evidence: { reply: 'yes' } }, { outcome: 'handled' });
    keeper.vault.db.pragma('query_only = ON');
    await failureOf(record(0));
    keeper.vault.db.pragma('query_only = OFF');
    await failureOf(live.end()).finally(live.release);
  });

  test('a cap on cost pauses a run, and closing it counts the rest as void', async () => {
    const set = await sealedSet(keeper);
    const submission = await submitted(designer, set, `echo '{"answer":"yes","cost":0.25,"tokens":10}'`);
    expect((await failureOf(runs(submission, { maxCost: 1, concurrency: 1 }))).message).toContain('cap');
    const card = await keeper.call(closeRun, { set: set.out, run: 'design', out: tempPath() });
    expect(card.repeats[0].total).toMatchObject({ items: 6, void: 2 });
    expect(JSON.stringify(card)).not.toMatch(/cost|tokens/);
    expect((await statusOf(set)).runs).toMatchObject([{ cost: 1, tokens: 40 }]);
    const again = await keeper.call(scorecard, { set: set.commit, run: card.run, out: tempPath() });
    expect(readFileSync(again.out)).toEqual(readFileSync(card.out));
  });
});

describe('outcomes of a run', () => {
  test('a void is retried twice, and listed with its stderr', async () => {
    const set = await sealedSet(keeper);
    const card = await runs(await submitted(designer, set, 'grep -q Jupiter && { echo lost >&2; exit 1; }; echo yes'));
    expect(card.repeats[0].total).toEqual({ items: 6, handled: 4, confidentlyWrong: 1, missed: 0, void: 1 });
    const voids = await keeper.call(runAnswers, { set: set.out, run: card.run, outcome: 'void' });
    expect(voids).toMatchObject({ total: 1, rows: [{ id: 'moon-2', stderr: 'lost\n', tries: 3 }] });
  });

  test('a stream that dies on one item loses only that item', async () => {
    const set = await sealedSet(keeper);
    const script = `while read -r line; do case $line in *Jupiter*) exit 1;; esac; echo "\${line%%,*},\\"answer\\":\\"yes\\"}"; done`;
    const submission = await submitted(designer, set, script, { asks: { stream: true } });
    const card = await runs(submission, { grants: { stream: true } });
    expect(card.repeats[0].total).toMatchObject({ handled: 4, void: 1 });
  });

  test('ids are new each time, and repeats show the items that flip', async () => {
    const set = await sealedSet(keeper);
    const script =
      'read -r line; case $line in *-1\\"*|*target*|*family*) exit 1;; \\{\\"id\\":\\"[0-7]*moon*) echo no;; *) echo yes;; esac';
    const card = await runs(await submitted(designer, set, script), { repeats: 24 });
    expect(card.flipped).toBe(2);
    expect(card.repeats.map(({ total }) => total.void)).toEqual(Array(24).fill(0));
  });

  test('a run that fails its controls is inconclusive, with exit code 3', async () => {
    const submission = await submitted(designer, await sealedSet(keeper), `echo '{"defer":true}'`);
    const result = await trapseal(['run', submission, '--admit', '--out', tempPath(), '--json'], { vault: keeper.dir });
    expect([result.code, result.json.verdict]).toEqual([3, 'inconclusive']);
  });

  test('a rate spaces the requests out', async () => {
    const set = await sealedSet(keeper);
    await runs(await submitted(designer, set, 'date +%s%3N'), { rate: 600, concurrency: 6 });
    const { rows } = await keeper.call(runAnswers, { set: set.out, run: 'design' });
    // A slow machine can only lengthen the run, so this is no test of speed.
    const [{ created }] = (await keeper.call(setLedger, { set: set.out })).entries.filter(
      ({ type }) => type === 'run-started',
    );
    expect(Math.max(...rows.map(({ answer }) => Number(answer))) - Date.parse(created)).toBeGreaterThanOrEqual(490);
  });
});

describe('exposure', () => {
  test('scorecards carry a bounded number of bits, until a run is not contained', async () => {
    const set = await sealedSet(keeper);
    const submission = await submitted(designer, set);
    const bits = async () => (await keeper.call(exposure, { set: set.out })).parties.at(-1).bits;
    await runs(submission);
    expect(await bits()).toBe(12);
    expect(await runs(submission, { unsandboxed: true })).toMatchObject({ isolation: 'unsandboxed' });
    expect(await bits()).toBe('unbounded');
  });

  test('inputs, baselines and outside scorecards are all put down to someone', async () => {
    const set = await sealedSet(keeper);
    await runs(await submitted(designer, set), { baseline: true });
    await keeper.call(inputs, { set: set.out, for: 'DESIGNER', out: tempPath() });
    await keeper.call(score, { set: set.out, name: 'vendor', file: fileOf('id,answer\nmoon-1,yes\n', 'a.csv') });
    expect((await keeper.call(exposure, { set: set.out })).parties.slice(1)).toMatchObject([
      { who: 'Designer', told: [expect.stringContaining('outside the budget'), 'was given the inputs'] },
      { who: 'Outside harnesses', bits: 'unbounded' },
    ]);
  });

  test("the sizes of a locked vault's rows do not spell out what a design was asked", async () => {
    const script = 'grep -q moon && printf %5000s; echo yes';
    const card = await runs(await submitted(designer, await sealedSet(keeper), script), { concurrency: 1 });
    const rows = keeper.vault.sql('SELECT * FROM attempts WHERE run = ?').all(card.run);
    expect(new Set(rows.map(({ id, body, ...rest }) => JSON.stringify([body.length, rest]))).size).toBe(1);
    expect((await keeper.call(runAnswers, { set: card.commit, run: card.run, outcome: 'handled' })).total).toBe(4);
  });

  test('a keeper who did not write the set sees counts only, unless the look is recorded', async () => {
    const set = await sealedSet(namesake, { keeper });
    expect(await failureOf(designer.call(keep, { file: set.out }))).toMatchObject({ code: 'refused' });
    await keeper.call(keep, { file: set.out });
    await runs(await submitted(designer, set));
    expect(await failureOf(keeper.call(keptItems, { set: set.out }))).toMatchObject({ code: 'refused' });
    expect(await failureOf(keeper.call(runAnswers, { set: set.out, run: 'design' }))).toMatchObject({
      code: 'refused',
    });
    expect((await keeper.call(keptItems, { set: set.out, disclose: true })).rows).toHaveLength(6);
    const { parties } = await keeper.call(exposure, { set: set.out });
    expect(parties.find(({ who }) => who === 'Keeper').told).toContain('saw the items');
  });

  test('a set that its keeper unsealed before keeping it does not pass for unseen', async () => {
    const set = await sealedSet(namesake, { keeper });
    await keeper.call(unseal, { set: set.out });
    await keeper.call(keep, { file: set.out });
    expect(await statusOf(set)).toMatchObject({ unsealed: true, burned: { length: 3 } });
  });
});

test('a run is found by its id before a name, and a name that two designers use is refused', async () => {
  const set = await sealedSet(keeper);
  const first = await runs(await submitted(designer, set));
  const start = first.run.slice(0, 8);
  await runs(await submitted(namesake, set, 'echo no', { name: start }));
  expect(await keeper.call(scorecard, { set: set.out, run: start })).toMatchObject({ run: first.run });
  await runs(await submitted(namesake, set, 'echo no'));
  expect(await failureOf(keeper.call(scorecard, { set: set.out, run: 'design' }))).toMatchObject({ code: 'usage' });
});

test('a submission honours .gitignore, leaves out secrets, and records the git commit', async () => {
  const set = await sealedSet(keeper);
  const design = shellDesign('ls -A | grep -Eq "env|git$|log|link" && echo no || echo yes');
  mkdirSync(join(design.folder, 'lib'));
  const files = { '.gitignore': '*.log\n', 'lib/a.txt': 'a', 'lib/debug.log': '', '.env': 'K=1', '.env.local': '' };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(design.folder, name), text);
  symlinkSync(keeper.dir, join(design.folder, 'link'));
  const git = (command) => String(execFileSync('sh', ['-c', command], { cwd: design.folder })).trim();
  git('git init -q && git add . && git -c user.name=Designer -c user.email=d@example.org commit -qm first');

  const made = await designer.call(submit, { set: set.out, name: 'tidy', ...design, out: tempPath() });
  expect(made.files.map(({ path }) => path)).toEqual(['.gitignore', 'design.sh', 'lib/a.txt']);
  expect(made.leftOut.map(({ path }) => path)).toEqual(['.env', '.env.local', '.git', 'lib/debug.log', 'link']);
  expect(made.git).toEqual({ commit: git('git rev-parse HEAD'), dirty: false });
  expect(await runs(made.out)).toMatchObject({ folderHash: made.folderHash, repeats: [{ total: { handled: 4 } }] });
});
