import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { expect, PASSPHRASE, ROOT, test } from '../support/app.ts';
import { findLeaks } from '../support/leaks.ts';

const EXAMPLE = join(ROOT, 'fixtures/example/bug-reports.yaml');
const { items } = parse(readFileSync(EXAMPLE, 'utf8'));
const PUBLIC = JSON.stringify(items.filter(({ practice }) => practice));
const SEALED = items
  .flatMap(({ input }) => Object.values(input))
  .flatMap((text) => text.split('\n'))
  .filter((line) => line.length > 24 && !PUBLIC.includes(JSON.stringify(line).slice(1, -1)));

test('four people, each with a vault, go through the ceremony', async ({ launch, folder }) => {
  test.slow();
  const app = await launch();
  const { page, press, sees, showTab } = app;
  const file = (name) => join(folder, 'exchanged', name);
  const field = (label) => page.getByLabel(label, { exact: true });
  const made = new Set();
  let commit = '';

  async function become(name) {
    await app.goTo('Vault');
    await press('Use another vault…', join(folder, 'vaults', name));
    await expect(page.getByRole('main')).toContainText(join('vaults', name));
    await field('Passphrase').fill(PASSPHRASE);
    if (!made.has(name)) {
      await field('Your name').fill(name);
      await field('Type it again').fill(PASSPHRASE);
    }
    await press(made.has(name) ? 'Unlock' : 'Make my identity');
    await expect(page.getByRole('heading', { name: `You: ${name}` })).toBeVisible();
    made.add(name);
  }

  await test.step('the reviewers make identities', async () => {
    for (const name of ['First reviewer', 'Second reviewer']) {
      await become(name);
      await press('Save my identity file…', file(`${name}.trapid`));
      await sees(`Saved ${name}.trapid`);
    }
  });

  await test.step('the sealer imports, sees what becomes public, and seals', async () => {
    await become('Test team');
    await app.drop(EXAMPLE);
    await press('Import');
    await page.getByRole('button', { name: /Open the draft/ }).click();
    await expect(page.getByRole('main')).toContainText(items.find(({ practice }) => !practice).input.title);
    await showTab('Seal');
    await sees('What becomes public', 'release history');
    const shown = await page.getByRole('tabpanel').textContent();
    expect(SEALED.filter((text) => shown.includes(text))).toEqual([]);
    for (const name of ['First reviewer', 'Second reviewer']) {
      await press('Add a person…', file(`${name}.trapid`));
      await expect(page.getByRole('dialog')).toContainText(name);
      if (name === 'First reviewer') await app.inspect('meeting');
      await press('It matches: remember this key');
      await field(name).check();
    }
    await expect(field('Quorum')).toHaveValue('2');
    await field('Opening date').pressSequentially('01');
    const asked = (await app.dialogsAsked()).length;
    await press('Seal and save…');
    await expect(field('Opening date'), 'half a date is not taken for none').toBeFocused();
    expect(await app.dialogsAsked()).toHaveLength(asked);
    await field('Opening date').fill('2999-01-01');
    await field('Runs for each designer').fill('2');
    await app.inspect('seal');
    await press('Seal and save…', file('reports.trapset'));
    await sees('Saved reports.trapset', 'still lie in plain text', EXAMPLE, '2 of 2 reviewers');
    commit = (await app.call('show', { file: file('reports.trapset') })).commit;
    await sees(commit);
    await app.inspect('sealed');
  });

  await test.step('the designer tries a design and submits it', async () => {
    const design = join(folder, 'careful');
    cpSync(join(ROOT, 'fixtures/example/designs/careful'), design, { recursive: true });
    writeFileSync(join(design, '.env'), 'KEY=1');
    await become('Triage team');
    await app.goTo('Submit a design');
    await app.inspect('designer');
    await press('Open a set…', file('reports.trapset'));
    await sees(commit, 'Unknown key', 'Triage bug reports');
    await app.inspect('set-file');
    await press('Try a design');
    await press('Choose folder…', design);
    await field('Command').fill('node missing.mjs');
    await press('Try it');
    await sees('0 of 5 practice items handled', 'Cannot find module');
    await field('Command').fill('node design.mjs');
    await page.getByText('Ask for streaming').click();
    await field('Stream').check();
    await press('Try it');
    await sees('5 of 5 practice items handled');
    await app.inspect('try');
    await press('Go on to submit');
    await expect(page.getByRole('table', { name: 'Files left out' })).toContainText('.env');
    await press('Sign and save…', file('careful.trapsub'));
    await sees('Saved careful.trapsub');
    await app.inspect('submit');
  });

  let handled = '';
  await test.step('the keeper admits the designer, grants streaming and runs it', async () => {
    await become('Test team');
    await app.openFile(file('careful.trapsub'));
    await sees('Not admitted yet', 'Triage team', 'Unknown key');
    const start = page.getByRole('button', { name: 'Run on the sealed items' });
    await field('Admit Triage team as a designer').check();
    await expect(start).toBeDisabled();
    await field('Stream').check();
    await app.inspect('submission');
    await start.click();
    await press('Save the scorecard…', file('careful.scorecard'));
    await sees('Saved careful.scorecard', 'Sandboxed', 'streaming');
    const [{ total }] = (await app.call('show', { file: file('careful.scorecard') })).repeats;
    expect(total).toMatchObject({ items: 25, void: 0 });
    handled = `${total.handled} of 25`;
    await sees(handled);
    await app.inspect('run');
    await app.goTo('Kept sets');
    await sees('1 run');
    await app.inspect('kept-sets');
    await press('Tarnwick bug reports');
    await sees('1 of 2');
    await app.inspect('kept-runs');
    await showTab('Items');
    await expect(page.getByRole('article')).toContainText('Right handling');
    await showTab('Exposure');
    await sees(/\d+ bits/);
    await app.inspect('exposure');
    await showTab('Ledger');
    await press('Save the record…', file('reports.traprecord'));
    await sees('Saved reports.traprecord', 'was admitted as a designer');
    await app.inspect('ledger');
  });

  await test.step('one reviewer releases a share, early and so with a reason', async () => {
    await become('Second reviewer');
    await app.openFile(file('reports.trapset'));
    await press('Take to test day');
    await sees('You have 1 of the 2');
    await expect(page.getByRole('button', { name: 'Unseal', exact: true })).toBeDisabled();
    await expect(page.getByRole('button', { name: 'Release and save…' })).toBeDisabled();
    await field('To').selectOption({ label: 'First reviewer' });
    await field('Why release it early').fill('The release was moved forward');
    await press('Release and save…', file('second.trapshare'));
    await sees('Saved second.trapshare');
    await app.inspect('test-day');
    await app.openFile(file('second.trapshare'));
    await sees('A share from Second reviewer', 'Send it to First reviewer');
  });

  await test.step('no sealed text is on the disk, though the window has shown it', async () => {
    await app.electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.session.flushStorageData(),
    );
    expect(SEALED.length).toBeGreaterThan(40);
    expect(findLeaks([folder], SEALED)).toEqual([]);
    const planted = join(app.userData, 'planted');
    mkdirSync(planted);
    writeFileSync(join(planted, 'text'), SEALED[0], 'utf16le');
    expect(findLeaks([app.userData], SEALED)).toEqual([{ file: join(planted, 'text'), as: 'UTF-16' }]);
  });

  await test.step('the other reviewer unseals, reads the answers, runs the design again and saves the report', async () => {
    await become('First reviewer');
    await app.goTo('Test day');
    await sees('You hold no set yet');
    await press('Add files…', ['reports.traprecord', 'careful.scorecard'].map(file));
    await sees('You have 1 of the 2');
    await app.drop(file('second.trapshare'), file('careful.scorecard'));
    await sees('You have 2 of the 2');
    await field('Commit hash posted at sealing').fill('0'.repeat(64));
    await press('Unseal');
    await expect(field('Why open it early')).toHaveAttribute('aria-invalid', 'true');
    await field('Why open it early').fill('As agreed');
    await press('Unseal');
    await sees('1 of 8 checks failed');
    await app.menu('lock');
    await sees('Unlock your vault');
    await app.enter();
    await sees('1 of 8 checks failed');
    await field('Commit hash posted at sealing').fill(commit);
    await press('Compare');
    await sees(/All \d+ checks passed/, 'That is the hash that you gave', 'The release was moved forward');
    await press('Save the report…', file('unsealed'));
    await sees('Saved unsealed');
    expect(readFileSync(file('unsealed/report.html'), 'utf8')).toContain('The ledger is unbroken');
    await app.inspect('verdict');
    await showTab('Items by designs');
    await field('Outcomes').selectOption('confidentlyWrong');
    await expect(page.getByRole('article')).toContainText(/Right handling.*careful\s*Confidently wrong/s);
    await app.inspect('items-by-designs');
    await showTab('Results');
    await sees(handled);
    await app.inspect('results');
    await press('Run again: careful');
    await field('Stream').check();
    await press('Run it again');
    await sees('All 25 answers are the same');
    await press('Close');
    await app.goTo('Test day');
    await sees('Unsealed');
    await app.inspect('test-days');
  });
});
