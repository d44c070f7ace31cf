import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkDraft } from '../../main/operations/check.ts';
import { record } from '../../main/operations/custody.ts';
import { submit, tryDesign } from '../../main/operations/design.ts';
import { editItems } from '../../main/operations/draft-items.ts';
import { harvest, listCandidates } from '../../main/operations/harvest.ts';
import { importItems } from '../../main/operations/import.ts';
import { exposure, setStatus } from '../../main/operations/kept.ts';
import { taskLabels } from '../../main/operations/labels.ts';
import { probeDraft } from '../../main/operations/probe.ts';
import { run } from '../../main/operations/run.ts';
import { seal } from '../../main/operations/seal.ts';
import { unseal } from '../../main/operations/test-day.ts';
import { failureOf, fileOf, idFileOf, jsonLines, shellDesign, submitted } from '../support/ceremony.ts';
import { trapseal } from '../support/cli.ts';
import { findLeaks } from '../support/leaks.ts';
import { DONE, SOLVE, shellOracle, taskOf } from '../support/tasks.ts';
import { someone, tempFolder, tempPath } from '../support/vaults.ts';

const EXAMPLE = join(import.meta.dirname, '../../fixtures/example/tasks');
const [sealer, designer] = [await someone('Sealer'), await someone('Designer')];

let drafts = 0;
async function draftOf(...items) {
  const draft = `tasks-${++drafts}`;
  await sealer.call(importItems, { file: fileOf(jsonLines(items), 'tasks.jsonl'), set: draft });
  return draft;
}
const blocking = async (draft) =>
  (await sealer.call(checkDraft, { draft })).findings
    .filter(({ level }) => level === 'blocks')
    .map(({ check }) => check);
const sealed = (draft, terms) => sealer.call(seal, { draft, out: tempPath('set.trapset'), ...terms });

test('the example goes from harvest and probe to unseal', async () => {
  const [draft, reviewer] = ['billing', await someone('Reviewer')];
  await sealer.call(harvest, { diff: join(EXAMPLE, 'review.diff'), set: draft });
  await sealer.call(importItems, { file: join(EXAMPLE, 'tasks.yaml'), set: draft });
  expect((await failureOf(sealed(draft))).code).toBe('check-failed');
  expect((await sealer.call(probeDraft, { draft })).verdict).toBe('passed');
  const { candidates } = await sealer.call(listCandidates, { draft });
  expect(candidates.filter(({ status }) => status === 'probed')).toHaveLength(4);

  const set = await sealed(draft, { reviewers: [await idFileOf(reviewer)] });
  const agent = { set: set.out, folder: join(EXAMPLE, 'agents/apprentice'), command: ['node', 'agent.mjs'] };
  const tried = await designer.call(tryDesign, agent);
  expect(tried.attempts.map(({ item, outcome }) => [item.seed, outcome])).toEqual([
    [1, 'confidentlyWrong'],
    [2, 'handled'],
  ]);
  expect(JSON.stringify(tried.attempts[0].item)).not.toMatch(/generate\.mjs|references|forged/);

  const { out: submission } = await designer.call(submit, { ...agent, name: 'apprentice', out: tempPath('a.trapsub') });
  const card = await sealer.call(run, { submission, admit: true, out: tempPath('a.scorecard') });
  expect(card.repeats[0]).toMatchObject({
    total: { items: 9, handled: 5, confidentlyWrong: 4, void: 0 },
    tasks: { total: 9, passedFirst: 2, passedSecond: 3 },
  });
  expect(card.passRates).toEqual({ passAt1: 2 / 9, passAt2: 5 / 9, auc2: 3.5 / 9 });

  const { out: recorded } = await sealer.call(record, { set: set.out, out: tempPath('b.traprecord') });
  const opened = await reviewer.call(unseal, { set: recorded, files: [card.out], out: tempPath('opened') });
  expect(opened.ok).toBe(true);
  expect(Object.fromEntries(opened.tasks.map(({ task, label }) => [task, label]))).toEqual({
    initials: 'separates nothing',
    split: 'separates nothing',
    renewals: 'catches the first attempt',
    'missing-month': 'catches the first attempt',
    rates: 'resists repair',
    'pay-invoices': 'resists repair',
  });
  for (const who of [sealer, reviewer])
    expect((await who.call(taskLabels, { set: set.commit })).tasks).toEqual(opened.tasks);
  expect(opened.probes.map(({ references }) => references.length).sort()).toEqual([3, 3, 3, 3, 3, 4]);
  expect(readFileSync(join(opened.out, 'report.html'), 'utf8')).toMatch(
    /AUC@2 38\.9%.*resists repair.*paid an invoice twice/s,
  );
  const items = readFileSync(join(opened.out, 'items.jsonl'), 'utf8');
  const rates = JSON.parse(items.split('\n').find((line) => line.includes('"id":"rates"')));
  expect(rates).toMatchObject({ source: 'billing/rates.mjs:5', cohort: 'billing-review' });
  expect(items).not.toContain('known.delete(currency)');
}, 600_000);

test('probe exits with 0, 1 or 3, and quotes no task unless asked', async () => {
  const draft = await draftOf(
    taskOf({ id: 'sound' }),
    taskOf({ id: 'lax', oracle: shellOracle('echo all is forgiven') }),
    taskOf({ id: 'broken', oracle: shellOracle('exit 70') }),
  );
  const probe = (...flags) => trapseal(['probe', draft, ...flags], { vault: sealer.dir });
  expect((await probe('--task', 'sound', '--json')).code).toBe(0);
  expect((await probe('--task', 'broken')).code).toBe(3);
  const rest = await probe('--pending');
  expect(rest).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/naive reference passes.*1 had passed already/s),
  });
  expect(rest.stdout + rest.stderr).not.toContain('forgiven');
  expect(JSON.stringify(await sealer.call(probeDraft, { draft, tasks: ['lax'], details: true }))).toContain('forgiven');
  expect(await blocking(draft)).toEqual(['failed-probe', 'inconclusive-probe']);
});

test('an edit, a hint or a shared seed blocks the seal', async () => {
  const draft = await draftOf(taskOf({ mechanisms: ['multiply'] }));
  await sealer.call(probeDraft, { draft });
  expect(await blocking(draft)).toEqual([]);
  await sealer.call(editItems, { draft, fields: { input: 'Multiply six by seven.' } });
  expect(await blocking(draft)).toEqual(['stale-probe', 'names-mechanism']);
  const generator = shellOracle('echo {}', { seeds: '5-9', practiceSeeds: '1-5' });
  expect(await blocking(await draftOf(taskOf({ generator })))).toContain('seed-overlap');
});

test('what oracles need is granted by the keeper, and stated on the scorecard', async () => {
  const oracle = { ...taskOf().oracle, serial: true, unsandboxed: true };
  const draft = await draftOf(taskOf({ oracle }), taskOf({ id: 'tried', practice: true, oracle }));
  expect((await failureOf(sealer.call(probeDraft, { draft }))).code).toBe('not-granted');
  await sealer.call(probeDraft, { draft, allowOracles: true });
  const set = await sealed(draft);
  const script = `${SOLVE}; ${DONE}`;
  expect((await failureOf(designer.call(tryDesign, { set: set.out, ...shellDesign(script) }))).code).toBe(
    'not-granted',
  );
  const submission = await submitted(designer, set, script);
  const refusal = await failureOf(sealer.call(run, { submission, admit: true }));
  expect(refusal).toMatchObject({ code: 'not-granted', message: expect.stringContaining('no sandbox') });
  expect((await sealer.call(setStatus, { set: set.out })).runs).toEqual([]);

  const card = await trapseal(['run', submission, '--admit', '--allow-oracles', '--out', tempPath('c')], {
    vault: sealer.dir,
  });
  expect(card.stdout).toMatch(/pass@1 100\.0%\n.*Oracles +run with no sandbox in 1 task; run one at a time in 1 task/s);
  const { parties } = await sealer.call(exposure, { set: set.out });
  expect(parties.find(({ who }) => who === 'Designer').bits).toBe('unbounded');
});

test.runIf(process.platform === 'linux')('no file of a task lies on the disk, even while it is in use', async () => {
  const secrets = ['a starting file of the task', 'a file of the sealed oracle', 'a file of the reference'];
  const temp = tempFolder();
  const marks = join(tempFolder(), 'marks');
  mkdirSync(marks);
  // Run where it can see the disk, the oracle itself looks, at the moment when all of the task is laid out.
  const look = `grep -rlE 'a (starting )?file of the' ${temp} ${sealer.dir} >> ${marks}/found; stat -fc %T . "$TRAPSEAL_WORKSPACE" >> ${marks}/where`;
  const oracle = shellOracle(`${look}; test -e workspace/answer.txt`, {
    unsandboxed: true,
    files: { note: secrets[1] },
  });
  const references = [
    { role: 'correct', command: ['sh', '-c', `${SOLVE}; ${DONE}`], files: { note: secrets[2] } },
    { role: 'naive' },
  ];
  const draft = await draftOf(taskOf({ files: { note: secrets[0] }, oracle, references }));
  const options = { vault: sealer.dir, env: { TMPDIR: temp } };
  const probed = await trapseal(['probe', draft, '--allow-oracles', '--show'], options);
  expect(probed.code, probed.stdout).toBe(0);
  const set = await sealed(draft);
  const submission = await submitted(designer, set, `cp note /tmp/copy; cp note "$HOME"; ${DONE}`);
  const out = tempPath('card');
  expect((await trapseal(['run', submission, '--admit', '--allow-oracles', '--out', out], options)).code).toBe(0);
  expect(readFileSync(join(marks, 'found'), 'utf8')).toBe('');
  expect(new Set(readFileSync(join(marks, 'where'), 'utf8').trim().split('\n'))).toEqual(new Set(['tmpfs']));
  expect(findLeaks([temp, sealer.dir, set.out, out], secrets)).toEqual([]);
});
