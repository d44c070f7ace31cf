import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/app.ts';
import { planWith } from '../support/studies.ts';

test('the four-arm example runs from plan to report', async ({ launch, folder }) => {
  test.setTimeout(180_000);
  const app = await launch();
  const { page } = app;
  const press = (name) => page.getByRole('button', { name }).click();
  const editor = page.getByLabel('The plan, in YAML');
  await app.enter('Research team');
  await app.goTo('Statistics');
  await press('Try the example study');
  await press('Seal its set and open its plan');
  await expect(page.getByText('Ready to sign')).toBeVisible({ timeout: 30_000 });
  const plan = await editor.inputValue();

  await editor.fill(plan.replace('arm: C, below: B', 'arm: C, below: Z'));
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('There is no arm "Z".');
  await expect(page.getByRole('button', { name: 'Sign into the ledger' })).toBeDisabled();
  await press(/^Line \d+/);
  await app.inspect('study-plan');

  await editor.fill(plan.replace('cap: 5', 'cap: 1'));
  await press('Office requests');
  await press('Go on writing');
  await expect(editor).toHaveValue(/cap: 1\n/);
  await expect(page.getByText('Power, pooled')).toBeVisible();
  await press('Sign into the ledger');
  await page.getByLabel('Stream').check();

  await press('Run the study');
  await expect(page.getByText('It paused at the spending cap')).toBeVisible({ timeout: 60_000 });
  await expect(page.getByText('No claim may be made.')).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Hypotheses' })).toHaveCount(0);
  await app.inspect('study-paused');

  await press('Stop it for good…');
  await press('Keep it');
  await press('Note a deviation…');
  await page.getByLabel('What did not go as planned').fill('Costs were higher.');
  await press('Sign it');
  await expect(page.getByRole('row', { name: /Costs were higher/ })).toBeVisible();

  await press('Raise the cap');
  await editor.fill((await editor.inputValue()).replace('cap: 1', 'cap: 5'));
  await page.getByLabel('What changes, and why').fill('The cap was too low.');
  await press('Sign the amendment');
  await press('Resume');
  const claim = /With the checklist, the clerk fell for [\d.]+% fewer traps on new cases, and lines/;
  await expect(page.getByText(claim)).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole('row', { name: /The cap was too low/ })).toContainText('after the study began');

  await press('Later batch…');
  await page.getByLabel('Model version').fill('spring');
  await page.getByLabel('Stream').check();
  await press('Run the batch');
  await expect(page.getByRole('heading', { name: 'Later batches' })).toBeVisible({ timeout: 60_000 });
  await app.inspect('study-report');

  await app.answerDialogs(join(folder, 'report'));
  await press('Save the report…');
  await expect(page.getByText('Saved report')).toBeVisible();
  expect(readdirSync(join(folder, 'report'))).toEqual(['report.html', 'report.json', 'report.md', 'totals.csv']);
  expect(readFileSync(join(folder, 'report/report.html'), 'utf8')).toMatch(claim);

  await app.press('Save the plan…', join(folder, 'plan.yaml'));
  await app.sees('Saved plan.yaml');
  await press('Office requests');
  await expect(page.getByRole('row', { name: /checklist/ })).toContainText('Finished');
  await app.inspect('study-tab');
  const another = readFileSync(join(folder, 'plan.yaml'), 'utf8').replace('name: checklist', 'name: another');
  writeFileSync(join(folder, 'plan.yaml'), another.replace('cap: 5', 'cap: 1'));
  await app.drop(join(folder, 'plan.yaml'));
  await press('Sign into the ledger');
  await page.getByLabel('Stream').check();
  await press('Run the study');
  await press('Stop it for good…');
  await app.press('Stop it');
  await press('Office requests');
  await expect(page.getByRole('row', { name: /another/ })).toContainText('Stopped');

  await page.getByLabel('Two methods').check();
  await app.answerDialogs([join(folder, 'absent.trapid')]);
  await page.getByRole('group', { name: 'The taught designers' }).getByRole('button').click();
  await expect(page.getByText('absent.trapid')).toBeVisible();
  await press('Write the plan');
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('absent.trapid');

  const [{ commit }] = (await app.call('listSets')).sets;
  await app.call('unseal', { set: commit });
  await app.goTo('Test day');
  await press('Office requests');
  await expect(page.getByText('Every study followed its plan')).toBeVisible();
  await page.getByRole('tab', { name: 'Study: checklist' }).click();
  await expect(page.getByText('The text of D for small:')).toBeVisible();
  await page.getByText('Run some of its attempts again').click();
  await page.getByLabel('Stream').check();
  await press('Run them again');
  await expect(page.getByText('All 100 attempts ended as the keeper recorded them.')).toBeVisible({ timeout: 60_000 });
  await app.inspect('study-opened');
});

test("a study of methods waits for each designer's submission", async ({ launch, folder }) => {
  const app = await launch();
  const { page, call, press, sees } = app;
  const file = (name) => join(folder, name);
  const items = Array.from({ length: 300 }, (_, n) => ({
    family: `kind ${n >> 1}`,
    input: `Case ${n}`,
    target: 'yes',
  }));
  writeFileSync(file('items.json'), JSON.stringify(items));
  mkdirSync(file('design'));
  writeFileSync(file('design/design.sh'), 'echo yes');
  await app.enter('Keeper');
  await call('importItems', { file: file('items.json'), set: 'cases' });
  const { out: set } = await call('seal', { draft: 'cases', out: file('cases.trapset') });
  for (const name of ['A', 'C']) {
    await app.become(file(name), `Team ${name}`);
    await call('writeIdentity', { out: file(`${name}.trapid`) });
    const design = { name: `design ${name}`, folder: file('design'), command: ['sh', 'design.sh'] };
    await call('submit', { set, ...design, out: file(`${name}.trapsub`) });
  }
  await app.become(app.vault);
  const arms = ['A', 'C'].map((name) => ({ name, designers: [file(`${name}.trapid`)] }));
  await call('signPlan', { set, text: JSON.stringify(planWith({ design: undefined, arms })) });
  await app.goTo('Kept sets');
  await press('cases');

  await test.step('a long table is searched, also beyond the rows that it shows', async () => {
    await app.showTab('Families');
    await sees('Showing 100 of 150');
    await page.getByLabel('Find a family').fill('KIND 99');
    await expect(page.getByRole('row')).toHaveText([/Family/, /kind 99/]);
  });

  await app.showTab('Studies');
  await press('plan');
  const designers = page.getByRole('table', { name: 'Designers' });
  await expect(designers.getByText('None yet')).toHaveCount(2);
  await app.drop(file('A.trapsub'), file('C.trapsub'));
  await press('Enter them');
  await sees('has not been admitted');
  await app.inspect('study-designers');
  await page.getByLabel('Admit their signers').check();
  await press('Enter them');
  await expect(designers.getByRole('row')).toHaveText([/Arm/, /Team A.*design A/, /Team C.*design C/]);
});

test('the calculator and the comparison need no vault', async ({ launch, folder }) => {
  const app = await launch();
  const { page } = app;
  await app.goTo('Statistics');
  await expect(page.getByRole('row', { name: /approximation/ })).toHaveText(/82\s*75\.9%/);
  await page.getByLabel('Rate with', { exact: true }).fill('20');
  await expect(page.getByRole('alert')).toContainText('such as 25%');
  await page.getByLabel('Rate with', { exact: true }).fill('20%');
  await expect(page.getByText('90 variants')).toBeVisible();
  await app.inspect('study-power');

  const rows = (arm, trapped) => Array.from({ length: 20 }, (_, at) => `${arm},${Number(at < trapped)}\n`).join('');
  writeFileSync(join(folder, 'attempts.csv'), `arm,trapped\n${rows('<b>new</b>', 4)}${rows('old', 10)}`);
  await page.getByRole('tab', { name: 'Compare a table' }).click();
  await app.drop(join(folder, 'attempts.csv'));
  await page.getByLabel('Measure column').fill('trapped');
  await page.getByLabel('This arm').fill('<b>new</b>');
  await page.getByLabel('Against').fill('old');
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(page.getByText('<b>new</b> against old on trapped: odds ratio 0.25')).toBeVisible();
  await app.inspect('study-compare');
});
