import { join } from 'node:path';
import { expect, test } from '../support/app.ts';

const EXAMPLE = join(import.meta.dirname, '../../fixtures/example');
const STREAM = { stream: true };

test('baselines are compared, and their bar is signed, handed out and met', async ({ launch, folder }) => {
  const app = await launch();
  const { page } = app;
  await app.enter('Keeper');
  await app.call('importItems', { file: join(EXAMPLE, 'bug-reports.yaml'), set: 'reports' });
  const { out: set } = await app.call('seal', { draft: 'reports', out: join(folder, 'reports.trapset') });
  async function ran(name) {
    const design = { folder: join(EXAMPLE, 'designs', name), command: [process.execPath, 'design.mjs'] };
    const { out } = await app.call('submit', {
      set,
      name,
      ...design,
      asks: STREAM,
      out: join(folder, `${name}.trapsub`),
    });
    return app.call('run', { submission: out, baseline: true, grants: STREAM });
  }
  await ran('keywords');
  await ran('believer');
  await app.refresh();
  await app.goTo('Kept sets');
  await page.getByRole('main').getByRole('button', { name: 'Tarnwick bug reports' }).click();
  await page.getByRole('tab', { name: 'Baselines' }).click();
  await expect(page.getByRole('table', { name: 'Outcomes by family and design' }).getByRole('row')).toHaveCount(11);
  await expect(page.getByText('Always handled:')).toBeVisible();

  await page.getByLabel('Fewest items handled').fill('26');
  await page.getByRole('button', { name: 'Sign the bar' }).click();
  await expect(page.getByText('The set has only 25 items.')).toBeVisible();
  await app.inspect('baselines');
  await page.getByLabel('Fewest items handled').fill('18');
  await page.getByRole('button', { name: 'Sign the bar' }).click();
  const notice = join(folder, 'reports.trapbar');
  await app.answerDialogs(notice);
  await page.getByRole('button', { name: 'Save for designers' }).click();
  await expect(page.getByText('Saved reports.trapbar')).toBeVisible();

  expect((await ran('careful')).bar).toMatchObject({ handled: 18, met: true });
  await app.refresh();
  await expect(page.getByRole('cell', { name: 'met', exact: true })).toBeVisible();
  await page.getByText('Leave some runs out').click();
  await page.getByRole('checkbox', { name: 'keywords' }).uncheck();
  await expect(page.getByRole('columnheader', { name: 'keywords' })).toHaveCount(0);
  await page.getByLabel('Against').selectOption({ label: 'believer' });
  await expect(page.getByText('"careful" handles more than "believer".')).toBeVisible();
  await page.getByText('Exact p, two-sided').scrollIntoViewIfNeeded();
  await app.inspect('baselines-versus');

  await app.openFile(notice);
  await expect(page.getByRole('heading', { name: 'The bar for Tarnwick bug reports' })).toBeVisible();
  await expect(page.getByRole('columnheader')).toHaveText(['Family', 'Items', 'keywords', 'believer']);
  await app.inspect('bar-file');
});
