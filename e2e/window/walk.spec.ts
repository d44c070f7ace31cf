import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/app.ts';

test('the first launch offers a walk through every role, which needs no set-up and leaves nothing', async ({
  launch,
}) => {
  const app = await launch();
  const { page, press, sees } = app;
  const scratch = () => readdirSync(join(app.home, 'tmp')).filter((name) => name.startsWith('.trapseal-'));
  await app.inspect('home');
  await press('Take the guided walk');
  await sees('Right handling');
  await app.inspect('walk-write');
  await press('Seal the set');
  await sees(/[0-9a-f]{64}/);
  await app.inspect('walk-seal');
  await press('Become the designer');
  await press('Try it on the practice items');
  await sees(/\d of 5 practice items handled/);
  await app.inspect('walk-try');
  await press('Submit all four');

  await app.goTo('Home');
  await app.menu('guided-walk');
  await press('Admit and run');
  await expect(page.getByRole('button', { name: 'Unseal as a reviewer' })).toBeVisible({ timeout: 120_000 });
  await expect(page.getByRole('row', { name: /deferrer/ })).toContainText('Inconclusive');
  await press('careful');
  await sees('The scorecard of "careful"');
  await app.inspect('walk-run');
  await press('Unseal as a reviewer');
  await sees(/All \d+ checks passed/);
  await app.inspect('walk-unseal');
  await press('Read the answers');
  await page.getByRole('listbox').press('ArrowDown');
  await expect(page.getByRole('article')).toContainText(/Right handling.*keywords.*believer.*deferrer.*careful/s);
  await app.inspect('walk-read');

  expect(scratch()).not.toEqual([]);
  await press('Write my own set');
  await sees('Make your identity');
  await app.inspect('entrance');
  await expect.poll(scratch).toEqual([]);
  expect(existsSync(app.vault)).toBe(false);
});
