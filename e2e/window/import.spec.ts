import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, ROOT, test } from '../support/app.ts';

const DIFF = join(ROOT, 'fixtures/example/tasks/review.diff');

const MAILS = `Support mails, spring
Mail;Verdict;Group;Note
"Café closed; where is my refund?";refund;Money;checked
Where is my <b>parcel</b>?;delivery;Post;
I was charged twice for one order, and nobody has answered since Tuesday.;refund;Money;
`;

async function importFiles(app, folder) {
  const file = join(folder, 'mails.export');
  writeFileSync(file, Buffer.from(MAILS, 'latin1'));
  const { page } = app;
  const importButton = page.getByRole('button', { name: 'Import', exact: true });
  const items = page.getByRole('table', { name: 'First items' });
  await app.menu('import');
  await expect(page.getByText('Choose a file, or drop one')).toBeVisible();
  await app.inspect('import-empty');

  await app.drop(file);
  await expect(page.getByRole('alert')).toContainText('not UTF-8');
  await page.getByLabel('Encoding', { exact: true }).selectOption('windows-1252');
  await page.getByLabel('Format', { exact: true }).selectOption('json');
  await expect(page.getByRole('alert')).toContainText('JSON');
  await page.getByLabel('Format', { exact: true }).selectOption('csv');
  await expect(page.getByText('usual name for the input')).toBeVisible();
  await expect(importButton).toBeDisabled();

  await page.getByLabel('Read Mail as').selectOption('input');
  await page.getByLabel('Read Verdict as').selectOption('target');
  await page.getByLabel('Read Group as').selectOption('family');
  await expect(items.getByRole('row').nth(1)).toContainText('Café closed; where is my refund?refundMoney');
  await expect(items).toContainText('<b>parcel</b>');
  await expect(importButton).toBeInViewport();
  await app.inspect('import-mapped');

  await importButton.click();
  await expect(page.getByText('Added 3 items to "mails"')).toBeVisible();
  await app.inspect('import-done');

  const pairs = join(folder, 'pairs.jsonl');
  writeFileSync(pairs, '{"good": "It runs.", "bad": "It run."}\n');
  await app.goTo('Home');
  await app.drop(pairs);
  await page.getByLabel('Read good as').selectOption('base');
  await page.getByLabel('Read bad as').selectOption('copy');
  await page.getByLabel('Right answer for every base').fill('yes');
  await page.getByLabel('Right answer for every copy').fill('no');
  await page.getByText('Format, encoding').click();
  await page.getByLabel('Family of rows').fill('grammar');
  await expect(items.getByText('grammarPaired')).toHaveCount(2);
  await importButton.click();
  await page.getByRole('button', { name: 'Open the draft' }).click();
  await expect(page.getByRole('heading', { name: 'pairs', level: 1 })).toBeVisible();
  expect((await app.call('listDrafts')).drafts.map(({ items }) => items).sort()).toEqual([2, 3]);

  const mended = join(folder, 'mended.csv');
  writeFileSync(mended, 'id,input,target\nx,a,1\n');
  await app.call('importItems', { file: mended, set: 'pairs' });
  writeFileSync(mended, 'id,input,target\nx,a,2\n');
  await app.drop(mended);
  await expect(page.getByLabel('Draft', { exact: true })).toHaveValue('pairs');
  await importButton.click();
  await page.getByLabel('Replace the items').check();
  await importButton.click();
  await expect(page.getByText('Replaced 1 item.')).toBeVisible();
}

async function harvestDiff(app) {
  const { page } = app;
  const button = (name) => page.getByRole('button', { name });
  await app.call('newDraft', { name: 'billing' });
  await app.goTo('Write a set');
  await app.press('billing');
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
}

test('items come from files, and candidates from a diff', async ({ launch, folder }) => {
  const app = await launch();
  await app.enter('Sealer');
  await test.step('a file from Excel is mapped by hand, previewed and imported', () => importFiles(app, folder));
  await test.step('one candidate is dropped, and another made into a task', () => harvestDiff(app));
});
