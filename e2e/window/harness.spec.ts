import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, ROOT, test } from '../support/app.ts';

test('a keeper hands out the inputs and scores what comes back', async ({ launch, folder }) => {
  const [items, inputs, answers, card] = ['items.csv', 'inputs.jsonl', 'answers.csv', 'x.scorecard'].map((name) =>
    join(folder, name),
  );
  writeFileSync(items, 'family,input,target\nsums,1+1,2\nsums,{{ 2+2 }},4\nwords,red,colour\nwords,oak,tree\n');
  const app = await launch();
  const { page } = app;
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  await app.enter('Keeper');
  await app.call('importItems', { file: items, set: 'Small set' });
  await app.call('seal', { draft: 'Small set', out: join(folder, 'x.trapset') });
  await app.goTo('Kept sets');
  await page.getByRole('button', { name: /Small set/ }).click();
  await page.getByRole('tab', { name: 'Outside harness' }).click();
  await app.inspect('harness-empty');

  await page.getByLabel('Who will see them').fill('Eval team');
  await app.answerDialogs(inputs);
  await press('Disclose and save…');
  await expect(page.getByText('promptfoo would rewrite 1 input')).toBeVisible();
  const rows = readFileSync(inputs, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const given = rows.filter(({ input }) => input !== 'oak').map(({ id }) => `${id},2`);
  writeFileSync(answers, ['id,guess', ...given].join('\n'));

  await app.drop(answers);
  await page.getByLabel('Name on the scorecard').fill('Always two');
  await press('Score');
  await expect(page.getByRole('alert')).toContainText('no column of a usual name');
  await page.getByRole('alert').scrollIntoViewIfNeeded();
  await app.inspect('harness-refused');
  await page.getByLabel('Answer column').fill('guess');
  await press('Score');
  await expect(page.getByText('Void, with no row: 1 attempt.')).toBeVisible();
  await app.answerDialogs(card);
  await press('Save the scorecard…');
  await expect(page.getByText('Saved x.scorecard')).toBeVisible();
  await app.inspect('harness-scored');
  expect(JSON.stringify(await app.call('show', { file: card }))).toContain('"isolation":"external"');
});

test('a designer starts from an adapter', async ({ launch, folder }) => {
  const [set, adapter] = [join(folder, 'x.trapset'), join(folder, 'adapter')];
  const app = await launch();
  await app.enter('Designer');
  await app.call('importItems', { file: join(ROOT, 'fixtures/example/bug-reports.yaml'), set: 'x' });
  await app.call('seal', { draft: 'x', out: set });
  await app.goTo('Submit a design');
  await app.press('Open a set…', set);
  await app.showTab('Try');
  await app.press('Start from an adapter…', adapter);
  await expect(app.page.getByLabel('Command', { exact: true })).toHaveValue(/^node openai.mjs --url/);
  await app.sees(/It asks for .*localhost:11434/);
  await app.inspect('adapter');
  expect(readdirSync(adapter)).toContain('openai.mjs');
  await app.sees('The adapter is saved');
  await app.press('Choose folder…', folder);
  await expect(app.page.getByText('The adapter is saved')).toHaveCount(0);
});
