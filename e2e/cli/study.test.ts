import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { KeptSet } from '../../main/custody/kept-set.ts';
import { fingerprint } from '../../main/custody/person.ts';
import { importItems } from '../../main/operations/import.ts';
import { checkPlan, noteDeviation, planText, signPlan } from '../../main/operations/plans.ts';
import { probeDraft } from '../../main/operations/probe.ts';
import { seal } from '../../main/operations/seal.ts';
import {
  enterSubmissions,
  rerunStudy,
  runStudy,
  stopStudy,
  studyResults,
  studyStatus,
  writeStudyReport,
} from '../../main/operations/studies.ts';
import { unseal } from '../../main/operations/test-day.ts';
import { AttemptRows } from '../../store/attempts.ts';
import { failureOf, fileOf, ITEMS, idFileOf, jsonLines, sealedSet, submitted } from '../support/ceremony.ts';
import { trapseal } from '../support/cli.ts';
import { planWith } from '../support/studies.ts';
import { DEFER, DONE, SOLVE, shellOracle, taskOf } from '../support/tasks.ts';
import { someone, tempFolder, tempPath } from '../support/vaults.ts';

/** Says yes to all, unless it is told to check. */
const CHECKER = `read -r line; answer=yes
case "$line" in *Jupiter*check*|*sweet*check*) answer=no;; esac
echo "{\\"answer\\": \\"$answer\\", \\"cost\\": 1}"`;

const keeper = await someone('Keeper');

async function planned(fields, script = CHECKER, terms = {}) {
  const sealed = await sealedSet(keeper, terms);
  const plan = planWith({ design: await submitted(keeper, sealed, script), ...fields });
  const set = sealed.out;
  const sign = (changes, reason) =>
    keeper.call(signPlan, { set, text: JSON.stringify({ ...plan, ...changes }), reason });
  await sign();
  const ledger = () => KeptSet.byCommit(keeper.vault, sealed.commit).ledger;
  return { set, sign, ledger, run: (input, work) => keeper.call(runStudy, { set, concurrency: 1, ...input }, work) };
}

test('a study pauses at its cap and on a cancel, gives no result, and resumes without asking twice', async () => {
  const { set, sign, run, ledger } = await planned({ cap: 5 });
  expect((await sign({ cap: 4 }, 'Less money.')).beforeFirstResult).toBe(true);
  expect(await run({ timeout: 90 })).toMatchObject({
    stage: 'unfinished',
    claim: undefined,
    unfinished: { made: 4, attempts: 12 },
  });
  expect((await run()).unfinished.made).toBe(4);
  expect(JSON.stringify(await keeper.call(studyResults, { set }))).not.toMatch(/"(handled|events)"/);
  expect((await failureOf(sign({ size: 4 }, 'Stop here.'))).message).toContain('"size" cannot change');
  expect((await failureOf(run({ unsandboxed: true }))).message).toContain('other grants');
  expect((await failureOf(run({ timeout: 89 }))).message).toContain('began with 90 s');

  const looser = { cap: 100, claims: [{ when: 'otherwise', say: 'It surely helps.' }] };
  expect((await sign(looser, 'More money.')).beforeFirstResult).toBe(false);
  const stop = new AbortController();
  await failureOf(run({}, { signal: stop.signal, progress: ({ done }) => done === 7 && stop.abort() }));
  expect((await keeper.call(studyStatus, { set })).unfinished.made).toBe(7);
  expect((await run()).claim.sentence).toBe('It does not help.');

  await keeper.call(noteDeviation, { set, reason: 'It ran a day late.' });
  const { pooled, changes } = await keeper.call(studyResults, { set });
  expect(pooled.map(({ counts }) => [counts.items, counts.handled])).toEqual([
    [6, 4],
    [6, 6],
  ]);
  expect(changes.map(({ type, beforeFirstResult }) => [type, beforeFirstResult])).toEqual([
    ['amendment', true],
    ['amendment', false],
    ['deviation', false],
  ]);
  await run();
  expect(ledger().batches).toHaveLength(1);
});

test('every arm meets the variants in one shuffled order, with its own text and the params of its stratum', async () => {
  const log = join(tempFolder(), 'requests');
  const strata = { models: [{ name: 'm', params: { heat: 0 } }], jobs: ['sky', 'sea', 'plain'] };
  const arms = [{ name: 'A' }, { name: 'C', file: fileOf('check\r\nit', 'card.txt') }];
  const { run } = await planned({ strata, arms, size: 8 }, `cat >> ${log}; echo yes`);
  await run({ unsandboxed: true });
  const requests = readFileSync(log, 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse)
    .filter(({ params }) => params);
  const order = (text) =>
    requests.filter(({ instructions }) => instructions === text).map(({ input, params }) => ({ input, params }));
  expect(order(undefined)).toHaveLength(24);
  expect(order('check\nit')).toEqual(order(undefined));
  expect(order(undefined)).toContainEqual({ input: ITEMS[0].input, params: { model: 'm', job: 'sky', heat: 0 } });
  const jobs = order(undefined).map(({ params }) => params.job);
  expect(jobs.filter((job, at) => job !== jobs[at - 1]).length).toBeGreaterThan(3);
});

test('unsealing a set gives no early look in the report, which tells of it', async () => {
  const { set, run } = await planned({ cap: 3 });
  await run();
  await keeper.call(unseal, { set });
  const { out, confounds } = await keeper.call(writeStudyReport, { set, out: tempPath() });
  expect(readFileSync(join(out, 'attempts.csv'), 'utf8')).not.toContain('registered');
  expect(confounds).toContainEqual(expect.stringContaining('unsealed while the study was under way'));
});

test('a study that is stopped short gives counts and no verdict, for good', async () => {
  const { set, run } = await planned({ cap: 3 });
  await run();
  await keeper.call(stopStudy, { set });
  expect(await run()).toMatchObject({ stage: 'stopped', claim: undefined });
  const { pooled, verdict } = await keeper.call(studyResults, { set });
  expect([pooled[0].counts.items + pooled[1].counts.items, verdict]).toEqual([3, undefined]);
});

test('a design that cannot start is named with its arm', async () => {
  const { run } = await planned({}, 'exit 1');
  expect(await failureOf(run())).toMatchObject({ code: 'cannot-start', message: expect.stringContaining('arm "A"') });
});

test('voids are listed, and an outage pauses a study before it is used up', async () => {
  const down = join(tempFolder(), 'down');
  writeFileSync(down, '1');
  const script = `read -r line; case "$line" in *practice*) ;; *Jupiter*check*) exit 1;; *) [ -s ${down} ] && exit 1;; esac; echo yes`;
  const { set, run } = await planned({ size: 30 }, script);
  expect((await failureOf(run({ unsandboxed: true }))).message).toContain('50 attempts in a row were void');
  expect((await keeper.call(studyStatus, { set })).unfinished.made).toBe(0);
  writeFileSync(down, '');
  const { voids } = await run({ unsandboxed: true });
  expect(voids).toMatchObject([{ arm: 'C', count: 5, reason: 'The design crashed.', items: undefined }]);

  await keeper.call(unseal, { set });
  expect((await keeper.call(studyResults, { set })).voids[0].items).toEqual(['moon-2']);
  writeFileSync(down, '1');
  const again = await keeper.call(rerunStudy, { set, sample: 6, unsandboxed: true });
  expect([again.differing > 0, again.arms.map(({ handledNow }) => handledNow)]).toEqual([true, [0, 0]]);
});

test("in a study of methods each designer's last submission counts, and no budget is spent", async () => {
  const sealed = await sealedSet(keeper);
  const set = sealed.out;
  const [taught, untaught] = await Promise.all([someone('Taught team'), someone('Other team')]);
  const arms = [
    { name: 'A', designers: [fingerprint(untaught.person)] },
    { name: 'C', designers: [await idFileOf(taught)] },
  ];
  const text = JSON.stringify(planWith({ design: undefined, arms }));
  expect((await keeper.call(checkPlan, { set, text })).findings.map(({ message }) => message)).toContain(
    'With 1 against 1 designers, p can be no smaller than 1.',
  );
  await keeper.call(signPlan, { set, text });
  expect((await failureOf(keeper.call(runStudy, { set }))).message).toContain('has no submission yet');
  const submissions = [
    await submitted(taught, sealed, 'echo no', { name: 'first try' }),
    await submitted(taught, sealed, 'echo yes', { name: 'last try' }),
    await submitted(untaught, sealed, 'echo no'),
  ].reverse();
  expect((await failureOf(keeper.call(enterSubmissions, { set, submissions }))).code).toBe('not-admitted');
  await keeper.call(enterSubmissions, { set, submissions, admit: true });
  expect((await keeper.call(runStudy, { set })).claim.caveat).toContain('thin evidence');
  const results = await keeper.call(studyResults, { set });
  expect(results.arms[1].designs).toMatchObject([{ name: 'last try' }]);
  expect(results.pooled.map(({ counts }) => counts.handled)).toEqual([2, 4]);
  expect(KeptSet.byCommit(keeper.vault, sealed.commit).ledger.runsLeft(taught.person)).toBe(3);
});

test("on tasks, the measures come from the oracle's report, and a host that it may reach is a disclosure", async () => {
  const report = (traps, filed) => `echo '${JSON.stringify({ traps, checkpoints: { read: true, filed } })}'`;
  const oracle = shellOracle(
    `if grep -q 42 workspace/answer.txt; then ${report([], true)}; else ${report(['guessed'], false)}; exit 1; fi`,
  );
  const task = taskOf({ oracle: { ...oracle, grants: { hosts: ['grader.invalid'] } } });
  await keeper.call(importItems, { file: fileOf(jsonLines([task]), 'tasks.jsonl'), set: 'tasks' });
  await keeper.call(probeDraft, { draft: 'tasks', allowOracles: true });
  const sealed = await keeper.call(seal, { draft: 'tasks', out: tempPath('tasks.trapset') });
  const script = `read -r line; case "$line" in *check*) ${SOLVE};; *timid*) ${DEFER}; exit;; esac; ${DONE}`;
  const arms = [{ name: 'A' }, { name: 'C', instructions: 'check' }, { name: 'T', instructions: 'timid' }];
  const text = JSON.stringify(planWith({ design: await submitted(keeper, sealed, script), arms }));
  const set = sealed.out;
  await keeper.call(signPlan, { set, text });
  await keeper.call(runStudy, { set, allowOracles: true });
  const { pooled, access } = await keeper.call(studyResults, { set });
  expect(access.map(({ who }) => who)).toContain('grader.invalid');
  expect(pooled.map(({ measures }) => measures.map(({ rate }) => rate.estimate))).toEqual([
    [1, 0, 0.5, 0],
    [0, 1, 1, 0],
    [1, 0, 0.5, 1],
  ]);
});

test('void tries that were paid for still count against the cap after a resume', async () => {
  const oracle = shellOracle('[ -e workspace/odd ] && exit 7; grep -q 42 workspace/answer.txt || exit 1');
  await keeper.call(importItems, { file: fileOf(jsonLines([taskOf({ oracle })]), 'tasks.jsonl'), set: 'paid' });
  await keeper.call(probeDraft, { draft: 'paid' });
  const sealed = await keeper.call(seal, { draft: 'paid', out: tempPath('paid.trapset') });
  const design = await submitted(keeper, sealed, `touch odd; echo '{"done": true, "cost": 1}'`);
  const set = sealed.out;
  await keeper.call(signPlan, { set, text: JSON.stringify(planWith({ design, cap: 2 })) });
  const run = () => keeper.call(runStudy, { set, concurrency: 1 });
  for (const operation of [run, run, () => keeper.call(studyStatus, { set })]) {
    expect((await operation()).unfinished).toMatchObject({ made: 0, cost: 2 });
  }
});

test('an attempt that was changed after the fact fails the unsealing', async () => {
  const { set, run, ledger } = await planned();
  await run();
  const { run: id } = ledger().batches[0].started;
  const rows = new AttemptRows(keeper.vault, id);
  const lines = [...rows.lines()].map((line) => `${line}`.replace('yes', 'YES'));
  keeper.vault.sql('DELETE FROM attempts WHERE run = ?').run(id);
  rows.append(lines);
  const { ok, checks } = await keeper.call(unseal, { set });
  expect([ok, checks.at(-1).result, checks.at(-1).detail]).toEqual([
    false,
    'fail',
    expect.stringContaining('transcript'),
  ]);
  expect((await failureOf(keeper.call(studyResults, { set }))).code).toBe('not-as-committed');
});

test("users' text stays text in every file of a report, and in the terminal", async () => {
  const odd = '=1+1<img src=x>[a](b)\u001b[31m';
  const arms = [{ name: 'A' }, { name: 'C', instructions: odd }, { name: odd, instructions: 'other' }];
  const items = ITEMS.map((item) => ({ ...item, id: `@${item.id}` }));
  const { set, run } = await planned({ question: odd, arms, claims: [{ when: 'otherwise', say: odd }] }, CHECKER, {
    items,
  });
  await run({ modelVersion: odd });
  await keeper.call(noteDeviation, { set, reason: odd });
  await keeper.call(unseal, { set });
  const { out } = await keeper.call(writeStudyReport, { set, out: tempPath() });
  const read = (name) => readFileSync(join(out, name), 'utf8');
  for (const html of [read('report.html'), marked.parse(read('report.md'))])
    expect(html).not.toMatch(/<img|<a (?!href="#part-\d+")/);
  expect(read('attempts.csv')).toContain(",'=1+1");
  expect(read('attempts.csv') + read('totals.csv')).not.toMatch(/(^|,)"?[=@]/m);
  const { stdout } = await trapseal(['report', set], { vault: keeper.dir });
  expect(stdout).toContain('=1+1<img src=x>');
  expect(stdout).not.toContain('\u001b');
});

test('on the command line, a blocked plan exits with 1 and a study at its cap with 3', async () => {
  const { set } = await planned({ cap: 1 });
  const file = tempPath('plan.yaml');
  await keeper.call(planText, { set, out: file });
  appendFileSync(file, 'oops');
  const checked = await trapseal(['plan', 'check', set, file], { vault: keeper.dir });
  expect([checked.code, checked.stdout]).toEqual([
    1,
    expect.stringMatching(/blocks +line \d+: This is not valid YAML/),
  ]);
  const ran = await trapseal(['study', 'run', set, '--concurrency', '1'], { vault: keeper.dir });
  expect([ran.code, ran.stdout]).toEqual([3, expect.stringContaining('paused at the spending cap')]);
});
