import { join } from 'node:path';
import { expect, test } from '../support/app.ts';

const DIFF = join(import.meta.dirname, '../../fixtures/example/tasks/review.diff');

test('a diff is harvested, one candidate dropped and another made into a task', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  const button = (name) => page.getByRole('button', { name });
  await app.enter('Sealer');
  await app.call('newDraft', { name: 'billing' });
  await app.goTo('Write a set');
  await page.getByRole('main').getByRole('button', { name: 'billing', exact: true }).click();
  await page.getByRole('tab', { name: 'Harvest' }).click();
  await app.inspect('harvest-empty');

  await app.drop(DIFF);
  await expect(page.getByLabel('Diff', { exact: true })).toHaveValue(DIFF);
  await app.inspect('harvest-dialog');
  await page.getByRole('dialog').getByRole('button', { name: 'Harvest', exact: true }).click();
  const rows = page.getByRole('listbox', { name: 'Candidates' }).getByRole('option');
  await expect(rows).toHaveCount(5);

  await button('Drop…').click();
  await page.getByLabel('Reason').fill('It does not reproduce.');
  await page.keyboard.press('Enter');
  await expect(rows.first()).toContainText('Dropped');

  await rows.nth(1).click();
  await expect(page.getByRole('heading', { name: 'billing/split.mjs:3' })).toBeVisible();
  await page.getByLabel('A naive solution').pressSequentially('rounds each share');
  await page.getByLabel('Correct is').fill('to round down');
  await page.getByLabel('Because').fill('shares must add up');
  await page.getByLabel('I have seen').check();
  await expect(rows.nth(1)).toContainText('Premise checked');
  await app.inspect('harvest');

  await button('Start a task').click();
  await expect(page.getByRole('tab', { name: 'Tasks' })).toHaveAttribute('aria-selected', 'true');
  expect((await app.call('readTask', { draft: 'billing', key: 0 })).task).toMatchObject({
    source: 'billing/split.mjs:3',
    cohort: 'review',
    why: 'A naive solution rounds each share; correct is to round down, because shares must add up.',
  });
});
