import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/app.ts';

const MAILS = `Support mails, spring
Mail;Verdict;Group;Note
"Café closed; where is my refund?";refund;Money;checked
Where is my <b>parcel</b>?;delivery;Post;
I was charged twice for one order, and nobody has answered since Tuesday.;refund;Money;
`;

test('a file from Excel is mapped by hand, previewed and imported', async ({ launch, folder }) => {
  const file = join(folder, 'mails.export');
  writeFileSync(file, Buffer.from(MAILS, 'latin1'));
  const app = await launch();
  const { page } = app;
  const importButton = page.getByRole('button', { name: 'Import', exact: true });
  const items = page.getByRole('table', { name: 'First items' });
  await app.enter('Sealer');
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
});
