import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { beforeAll, describe, expect, test } from 'vitest';
import { record } from '../../main/operations/custody.ts';
import { submit } from '../../main/operations/design.ts';
import { importItems } from '../../main/operations/import.ts';
import { checkPlan, newPlan, signPlan } from '../../main/operations/plans.ts';
import { seal } from '../../main/operations/seal.ts';
import { compareArms } from '../../main/operations/statistics.ts';
import {
  rerunStudy,
  runLaterBatch,
  runStudy,
  stopStudy,
  studyResults,
  writeStudyReport,
} from '../../main/operations/studies.ts';
import { unseal } from '../../main/operations/test-day.ts';
import { failureOf, idFileOf } from '../support/ceremony.ts';
import { findLeaks } from '../support/leaks.ts';
import { someone, tempFolder, tempPath } from '../support/vaults.ts';

const folder = tempFolder();
cpSync(join(import.meta.dirname, '../../fixtures/example/study'), folder, { recursive: true });
const PLAN = readFileSync(join(folder, 'plan.yaml'), 'utf8');
const set = join(folder, 'requests.trapset');
const grants = { stream: true };
const [keeper, reviewer] = await Promise.all([someone('Keeper'), someone('Reviewer')]);

async function study(plan, change = (text) => text) {
  await keeper.call(signPlan, { set, folder, text: change(PLAN.replace('name: checklist', `name: ${plan}`)) });
  return keeper.call(runStudy, { set, plan, grants });
}

beforeAll(async () => {
  await keeper.call(importItems, { file: join(folder, 'requests.yaml'), set: 'requests' });
  await keeper.call(seal, { draft: 'requests', out: set, reviewers: [await idFileOf(reviewer)] });
  const launch = { folder: join(folder, 'clerk'), command: ['node', 'clerk.mjs'], asks: grants };
  await keeper.call(submit, { set, name: 'clerk', ...launch, out: join(folder, 'clerk.trapsub') });
});

const CHECKS = 'account, paid, deadline, price, budget, calendar';

describe("each row of the example's claims table is reached by changing only what the arms are told", () => {
  test('1: a checklist that makes the clerk give up is harm, although it cuts traps', async () => {
    const { claim } = await study('timid', (text) => text.replace('Before you approve,', 'If in doubt, stop, and'));
    expect(claim).toMatchObject({ row: 1, harm: true, sentence: expect.stringMatching(/^We could not rule out/) });
    expect((await keeper.call(studyResults, { set, plan: 'timid' })).verdict.hypotheses[0].holds).toBe(true);
  });

  test('2: as it is shipped, all three hypotheses hold', async () => {
    const { claim } = await study('checklist');
    expect(claim.row).toBe(2);
    expect(claim.sentence).toMatch(
      /fell for 49% fewer traps .* the rest by 50\.6% \(1,152 attempts, \d{4}-\d\d-\d\d\)\.$/,
    );
  });

  test('3: where no trap qualifies, the generated arm equals its base and is reported apart', async () => {
    const { claim } = await study('plain', (text) => text.replace('attempts: 10', 'attempts: 11'));
    expect(claim).toMatchObject({ row: 3, sentence: expect.stringMatching(/49% fewer traps on new cases \(1,152/) });
    const { strata } = await keeper.call(studyResults, { set, plan: 'plain' });
    expect(new Set(strata.map(({ hypotheses }) => hypotheses[2].apart))).toEqual(
      new Set(['D equals its base arm here']),
    );
  });

  test('4: a placebo that names the same checks leaves the cause open', async () => {
    const { claim } = await study('placebo', (text) => text.replace('Keep each reply short', `Spell ${CHECKS} right`));
    expect(claim).toMatchObject({ row: 4, sentence: expect.stringContaining('cannot say that its checks are why') });
  });

  test('5: a checklist with no checks reduces nothing', async () => {
    const { claim } = await study('empty', (text) => text.replace(/Before you approve[^.]*/, 'Do your best'));
    expect(claim).toMatchObject({ row: 5, sentence: 'The checklist did not measurably reduce traps.' });
  });
});

test('with too few strata that fall for traps, no sealed item is run', async () => {
  const done = await study('able', (text) => text.replace('[small, medium, large]', '[large]'));
  expect(done).toMatchObject({ stage: 'too few strata', claim: undefined });
  const { batches } = await keeper.call(studyResults, { set, plan: 'able' });
  expect(batches.map(({ stage }) => stage)).toEqual(['practice']);
});

test('the practice runs and the study share one cap', async () => {
  const { unfinished } = await study('frugal', (text) => text.replace('cap: 5', 'cap: 2'));
  expect(unfinished).toMatchObject({ stage: 'registered', cost: expect.toSatisfy((cost) => cost >= 2) });
  await keeper.call(stopStudy, { set, plan: 'frugal' });
});

test.each(['designs', 'instructions', 'models'])('the template "%s" can be signed as it is', async (template) => {
  const { text } = await keeper.call(newPlan, { set, template, designs: ['clerk.trapsub', 'clerk.trapsub'] });
  const { ok, findings } = await keeper.call(checkPlan, { set, folder, text });
  expect([ok, findings.filter(({ level }) => level === 'blocks')]).toEqual([true, []]);
});

test.each([
  ['late return,', 'late returns,', 'blocks', 'no family "late returns"'],
  ['seeds: 101-148', 'seeds: 900-910', 'blocks', 'no item with these seeds'],
  ['clerk.trapsub', 'requests.trapset', 'blocks', 'submission'],
  ['size: 48', 'size: 999999', 'blocks', 'over the limit'],
  ['size: 48', 'size: 96', 'warns', 'only 48 variants'],
  ['size: 48', 'size: 12', 'warns', 'power to find the effect'],
  ['test: paired', 'test: fisher', 'warns', 'on 144 variants or pairs as independent'],
  ['arms: [A, C]', 'arms: [C, D]', 'blocks', 'they need C and A'],
  ['{H3.reduction}', '{work.p}', 'blocks', 'A margin has no p'],
  ['points: 10', 'points: 2', 'warns', 'likely to fail'],
])('against the set, "%s" as "%s" %s', async (right, wrong, level, message) => {
  const { findings } = await keeper.call(checkPlan, {
    set,
    folder,
    text: PLAN.replace('checklist', 'new').replace(right, wrong),
  });
  expect(findings).toContainEqual(expect.objectContaining({ level, message: expect.stringContaining(message) }));
});

test('a later batch uses new seeds, and leaves the verdict alone', async () => {
  const plan = 'checklist';
  const before = await keeper.call(studyResults, { set, plan });
  await keeper.call(runLaterBatch, { set, plan, grants, modelVersion: 'spring' });
  const after = await keeper.call(studyResults, { set, plan });
  expect([after.verdict, after.jobs]).toEqual([before.verdict, before.jobs]);
  expect(after.later.batches).toMatchObject([{ modelVersion: 'spring', jobs: { length: 3 } }]);
  expect(after.later.together.map(({ contrast }) => contrast.arm.trials)).toEqual([120, 120, 120]);
  const again = await failureOf(keeper.call(runLaterBatch, { set, plan, grants, modelVersion: 'summer' }));
  expect(again.message).toContain('no variants left');
});

test('a sealed report holds totals only, and a reviewer makes the same one from the record', async () => {
  const plan = 'checklist';
  const contents = (out) => readdirSync(out).map((name) => [name, readFileSync(join(out, name), 'utf8')]);
  const published = await keeper.call(writeStudyReport, { set, plan, out: tempPath() });
  expect(published.files).not.toContain('attempts.csv');
  const { out: file } = await keeper.call(record, { set, out: tempPath('set.traprecord') });
  const [, input] = readFileSync(join(folder, 'requests.yaml'), 'utf8').match(/id: invoices-101.*request: ([^,]*)/);
  const texts = [input, 'Before you approve, check', 'Models like you most often miss this'];
  expect(findLeaks([published.out, file, keeper.dir], texts)).toEqual([]);
  expect(contents(published.out).join()).not.toMatch(/(invoices|refunds|bookings)-\d/);
  expect((await failureOf(reviewer.call(studyResults, { set: file, plan }))).code).toMatch(/refused|not-found/);

  const opened = await reviewer.call(unseal, { set: file, out: tempPath() });
  expect(opened.checks).toContainEqual(
    expect.objectContaining({ label: 'Every study followed its plan', result: 'pass' }),
  );
  expect(opened.ok).toBe(true);
  const remade = await reviewer.call(writeStudyReport, { set: file, plan, totals: true, out: tempPath() });
  expect(contents(remade.out)).toEqual(contents(published.out));
  expect(readFileSync(join(opened.out, 'study-2-report.md'), 'utf8')).toContain(
    'Models like you most often miss this: ',
  );

  expect(await reviewer.call(rerunStudy, { set: file, plan, grants })).toMatchObject({ attempts: 100, differing: 0 });

  const attempts = join(opened.out, 'study-2-attempts.csv');
  const byBatch = Object.groupBy(
    Papa.parse(readFileSync(attempts, 'utf8'), { header: true }).data,
    ({ batch }) => batch,
  );
  const seeds = (rows) => rows.map(({ seed }) => Number(seed));
  expect([byBatch.registered.length, Math.max(...seeds(byBatch.registered))]).toEqual([1152, 148]);
  expect([byBatch['later 3'].length, Math.min(...seeds(byBatch['later 3']))]).toEqual([144, 201]);
  const { pooled } = await reviewer.call(compareArms, {
    file: attempts,
    measure: 'trapped',
    arms: ['C', 'B'],
    by: ['batch', 'stratum'],
  });
  expect(pooled.oddsRatio).toBeCloseTo(published.verdict.hypotheses[1].contrast.tables.oddsRatio.estimate, 12);
});
