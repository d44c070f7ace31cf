import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, PASSPHRASE, test } from '../support/app.ts';

const SECRET = 'Which way does the hidden river flow?';
const NEXT = 'five other words make one';

test('the vault locks, changes its passphrase, and is restored on another computer', async ({ launch, folder }) => {
  const file = (name) => join(folder, name);
  let app = await launch();
  const field = (label) => app.page.getByLabel(label, { exact: true });
  async function unlock(passphrase) {
    await field('Passphrase').fill(passphrase);
    await field('Passphrase').press('Enter');
  }
  async function showSecret() {
    await app.goTo('Write a set');
    await app.press('rivers');
    await app.sees(SECRET);
  }
  async function expectCleared() {
    await app.sees('Unlock your vault');
    expect(await app.page.content()).not.toContain(SECRET);
    await expect(app.call('listDrafts')).rejects.toMatchObject({ code: 'locked' });
  }

  await app.enter('Test team');
  writeFileSync(file('items.csv'), `input,target\n${SECRET},north\n`);
  await app.call('importItems', { file: file('items.csv'), set: 'rivers' });

  await test.step('by hand', async () => {
    await showSecret();
    await app.press('Lock the vault');
    await expectCleared();
    await unlock('a wrong guess');
    await expect(field('Passphrase')).toHaveAttribute('aria-invalid', 'true');
    await app.inspect('unlock');
    await unlock(PASSPHRASE);
    await app.sees(SECRET);
  });

  await test.step('when idle', async () => {
    await app.page.evaluate(() => window.trapseal.settings({ idleMinutes: 0.001 }));
    await expectCleared();
    await app.page.evaluate(() => window.trapseal.settings({ idleMinutes: 15 }));
    await app.menu('vault');
    await unlock(PASSPHRASE);
    await field('Lock when idle for').selectOption('60');
  });

  await test.step('a new passphrase, and a backup under it', async () => {
    await app.press('Change passphrase…');
    await field('Present passphrase').fill(PASSPHRASE);
    await field('New passphrase').fill(NEXT);
    await app.press('Change the passphrase');
    await app.sees('The two do not match');
    await app.inspect('passphrase');
    await field('Type it again').fill(NEXT);
    await app.press('Change the passphrase');
    await app.sees('The passphrase is changed');
    await app.press('Back up…', file('team.trapbackup'));
    await app.sees('Saved team.trapbackup');
    await app.press('Save my identity file…', file('team.trapid'));
    await app.sees('Saved team.trapid');
    await app.inspect('vault');
  });

  const bounds = (change) =>
    app.electron.evaluate(({ BrowserWindow }, change) => {
      const [window] = BrowserWindow.getAllWindows();
      if (change) window.setBounds(change);
      return window.getBounds();
    }, change);
  await expect.poll(() => bounds({ width: 1000, height: 700 })).toMatchObject({ width: 1000, height: 700 });
  await app.close();

  await test.step('a backup named at launch opens, in the window as it was left', async () => {
    app = await launch({ home: app.home, vault: file('new computer'), args: [file('team.trapbackup')] });
    expect(await bounds()).toMatchObject({ width: 1000, height: 700 });
    await app.sees('The vault of Test team');
    await field("The backup's passphrase").fill(PASSPHRASE);
    await app.press('Restore');
    await expect(field("The backup's passphrase")).toHaveAttribute('aria-invalid', 'true');
    await app.inspect('restore');
    await field("The backup's passphrase").fill(NEXT);
    await app.press('Restore');
    await app.sees('The backup is restored');
    await expect(field('Lock when idle for')).toHaveValue('60');
    await showSecret();
  });

  await test.step('a second restore goes into another folder, and leaves a way back', async () => {
    const folderShown = async () => (await app.call('status')).vault;
    await app.menu('vault');
    await app.press('Restore a backup…');
    await field('Backup').fill(file('team.trapbackup'));
    await field('Empty folder to restore into').fill(file('second'));
    await field("The backup's passphrase").fill(NEXT);
    await app.press('Restore');
    await app.sees('The backup is restored', 'Lock when idle for');
    expect(await folderShown()).toBe(file('second'));
    await app.press(file('new computer'));
    await expect.poll(folderShown).toBe(file('new computer'));
    await expectCleared();
  });

  await test.step('a second start hands its file to the window that is open', async () => {
    await promisify(execFile)(app.program, [...app.args, 'team.trapid'], { cwd: folder });
    await app.sees('This is your own key');
    await app.menu('home');
    await app.sees('Recent files', 'team.trapid', 'team.trapbackup');
    await app.inspect('home-again');
    await app.menu('clear-recent');
    await expect(app.page.getByText('Recent files')).toHaveCount(0);
  });
});
