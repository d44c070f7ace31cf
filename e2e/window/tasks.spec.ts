import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/app.ts';
import { DONE, SOLVE } from '../support/tasks.ts';

const SLOW = { timeout: 60_000 };

test('a task is written, probed until its oracle is sound, sealed and run', async ({ launch, folder }) => {
  test.slow();
  const app = await launch();
  const { page } = app;
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  const tab = (name) => page.getByRole('tab', { name, exact: true }).click();
  async function writeFile(within, name, text) {
    await button('Write a file', within).click();
    await within.getByLabel('File name').fill(name);
    await page.keyboard.press('Enter');
    await within.getByLabel(name, { exact: true }).fill(text);
  }
  await app.enter('Sealer');
  await app.call('newDraft', { name: 'jobs' });
  await app.goTo('Write a set');
  await button('jobs', page.getByRole('main')).click();
  await tab('Tasks');

  await button('New task').click();
  await page.getByLabel('Prompt').pressSequentially('Note that you must multiply.');
  await button('Add a name').click();
  await page.keyboard.type('multiply');
  await writeFile(page, 'answer.txt', 'to do');
  await expect(page.getByText('It names the mechanism ("multiply")')).toBeVisible();
  await expect(page.getByText('The prompt holds a guiding note')).toBeVisible();
  await app.inspect('task-job');
  await page.getByLabel('Prompt').fill('Write six times seven into answer.txt.');
  await page.getByLabel('Allow a second attempt').check();

  await tab('Tools');
  const tools = async () => (await app.call('readTask', { draft: 'jobs', key: 0 })).task.tools;
  await page.getByLabel('A server of its own').check();
  await page.getByLabel('Server command').fill('node server.mjs');
  await page.getByLabel('The trap tools').check();
  await expect.poll(tools).toBe('trap');
  await page.getByLabel('A server of its own').check();
  await expect.poll(tools).toEqual({ command: 'node server.mjs' });
  await page.getByLabel('None', { exact: true }).check();

  await tab('Variants');
  const expands = page.getByLabel('Expand this task');
  await expands.check();
  await page.getByLabel('Practice seeds').fill('105');
  await expect(page.getByRole('alert')).toContainText('A sealed seed is also a practice seed');
  await expands.uncheck();
  await expands.check();
  await expect(page.getByLabel('Practice seeds')).toHaveValue('105');
  await expands.uncheck();

  await tab('Checks');
  await page.getByRole('list', { name: 'Findings' }).getByRole('button', { name: /^task/ }).first().click();
  await tab('Oracle');
  await page.getByLabel('Oracle command').fill('sh check.sh');
  await writeFile(page, 'check.sh', 'true');
  await tab('References');
  await writeFile(page.getByRole('group', { name: 'correct reference' }), 'answer.txt', '42');
  await app.inspect('task-references');
  await button('Probe this task').click();
  await expect(page.getByText('A naive reference passes')).toBeVisible(SLOW);
  await app.inspect('task-probe');

  await tab('Checks');
  await app.sees('A task failed its probe');
  await expect(page.getByRole('main')).not.toContainText('trapseal probe');
  await tab('Tasks');
  await tab('Oracle');
  await page.getByText('check.sh', { exact: true }).click();
  await page
    .getByLabel('check.sh', { exact: true })
    .fill('grep -q 42 workspace/answer.txt || { echo not it; exit 1; }');
  await page.getByText('What the oracle needs').click();
  await page.getByLabel('No sandbox').check();
  const listed = page.getByRole('listbox', { name: 'Tasks' });
  await expect(listed).toContainText('Stale');
  await page.getByLabel("Let the tasks' oracles run with no sandbox").check();
  await app.inspect('task-oracle');
  await button('Probe 1 task').click();
  await expect(listed).toContainText('Probed', SLOW);

  const set = await app.call('seal', { draft: 'jobs', out: join(folder, 'jobs.trapset') });
  const design = join(folder, 'design');
  mkdirSync(design);
  writeFileSync(join(design, 'agent.sh'), `grep -q feedback && ${SOLVE}; ${DONE}`);
  const request = { set: set.out, folder: design, command: ['sh', 'agent.sh'], name: 'learner' };
  await app.openFile((await app.call('submit', { ...request, out: join(folder, 'a.trapsub') })).out);
  await expect(button('Run as a baseline')).toBeDisabled();
  await page.getByLabel("Let the tasks' oracles run with no sandbox").check();
  await button('Run as a baseline').click();
  await expect(page.locator('.figure', { hasText: 'AUC@2' })).toContainText('50.0%', SLOW);
  await expect(page.getByText('They run with no sandbox in 1 task.')).toBeVisible();
  await app.inspect('task-scorecard');

  await app.goTo('Kept sets');
  await button('jobs', page.getByRole('main')).click();
  await tab('Tasks');
  await expect(page.getByRole('table', { name: 'Task labels' })).toContainText('Catches the first attempt');
  await app.inspect('task-labels');

  await app.call('unseal', { set: set.commit });
  await app.goTo('Test day');
  await button('jobs', page.getByRole('main')).click();
  await tab('Items by designs');
  await page.getByRole('listbox').getByRole('option').first().click();
  await page.getByText('The oracle said, first attempt', { exact: true }).click();
  await expect(page.getByText('not it', { exact: true })).toBeVisible();
  const exported = join(folder, 'jobs.csv');
  await app.press('Export…', exported);
  await expect(page.getByText('Saved jobs.csv')).toBeVisible();
  expect(readFileSync(exported, 'utf8')).toContain('Write six times seven into answer.txt.');
  await app.inspect('task-opened');
});
