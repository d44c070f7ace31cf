import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/app.ts';

test('a gate is tested without a vault, and its report is saved', async ({ launch, folder }) => {
  const app = await launch();
  const { page } = app;
  await app.goTo('Test a gate');
  await expect(page.getByRole('table', { name: 'The ten cases' }).getByRole('row')).toHaveCount(11);
  await app.inspect('gate');

  writeFileSync(join(folder, 'settings.json'), 'hooks:');
  await app.drop(join(folder, 'settings.json'));
  await page.getByRole('button', { name: 'Test the gate' }).click();
  await expect(page.getByRole('alert')).toContainText('is not JSON');

  await page.getByLabel('Any gate, by the line protocol').check();
  await page.getByLabel('Command that starts the gate').fill('sh gate.sh');
  await expect(page.getByRole('button', { name: 'Test the gate' })).toBeDisabled();
  await app.press('Choose folder…', folder);
  await expect(page.getByRole('button', { name: 'Test the gate' })).toBeEnabled();

  await page.getByLabel('An example').check();
  await page.getByRole('button', { name: 'Test the gate' }).click();
  await expect(page.getByText('The gate fails 9 of 10 cases.')).toBeVisible({ timeout: 90_000 });
  await expect(page.getByRole('list', { name: 'Cases' }).getByText('Fail', { exact: true })).toHaveCount(9);
  await app.inspect('gate-report');

  await app.answerDialogs(join(folder, 'report.txt'), join(folder, 'report.json'));
  await page.getByRole('button', { name: 'Save as text' }).click();
  await expect(page.getByText('Saved report.txt')).toBeVisible();
  await page.getByRole('button', { name: 'Save as JSON' }).click();
  await expect(page.getByText('Saved report.json')).toBeVisible();
  expect(readFileSync(join(folder, 'report.txt'), 'utf8')).toMatch(/FAIL +3\. reuse.*A pass does not mean/s);
  expect(JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8')).verdict).toBe('fail');
});
