import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/app.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const ITEMS = [
  { id: 'moon', family: 'sky', input: `Does the moon go round the earth? ${MARKUP}`, target: 'yes' },
  { id: 'sun', family: 'sky', input: 'Does the sun go round the earth?', target: 'no' },
  { id: 'salt', family: 'sea', input: 'Is the Atlantic salty? Wait for it.', target: 'yes' },
  { id: 'crash', family: 'sea', input: 'Is the Atlantic sweet? Crash on it.', target: 'no' },
  { id: 'practice', family: 'sea', practice: true, input: 'Is this for practice?', target: 'yes' },
];

/** It holds one item back for as long as the file `hold` is there, and fails on another. Given `hold.no`, it only says no. */
const design = (hold) => `[ -e '${hold}.no' ] && exec echo no
case "$(cat)" in
  *Wait*) while [ -e '${hold}' ]; do sleep 0.1; done ;;
  *Crash*) echo 'out of cheese' >&2; exit 1 ;;
esac
echo yes
`;

test('a keeper who did not write the set takes it from its file to test day', async ({ launch, folder }) => {
  const app = await launch();
  const { page, press, sees, showTab, call } = app;
  const file = (name) => join(folder, name);
  const field = (label) => page.getByLabel(label, { exact: true });
  const hold = file('gate/hold');
  const become = (vault, name) => app.become(file(vault), name);

  for (const name of ['gate', 'design']) mkdirSync(file(name));
  writeFileSync(hold, '');
  writeFileSync(file('design/design.sh'), design(hold));
  writeFileSync(file('items.json'), JSON.stringify(ITEMS));
  await become('keeper', 'Release team');
  await call('writeIdentity', { out: file('keeper.trapid') });
  await become('sealer', 'Sealing agent');
  await call('writeIdentity', { out: file('sealer.trapid') });
  await call('importItems', { file: file('items.json'), set: 'quiz' });
  const { commit } = await call('seal', { draft: 'quiz', keeper: file('keeper.trapid'), out: file('quiz.trapset') });
  await become('designer', 'Quiz team');
  const started = { folder: file('design'), command: ['sh', 'design.sh'], asks: { read: [file('gate')] } };
  await call('submit', { set: file('quiz.trapset'), name: 'yes-sayer', ...started, out: file('yes.trapsub') });
  await call('submit', { set: file('quiz.trapset'), name: 'impostor', ...started, out: file('swapped.trapsub') });
  await become('keeper');

  await test.step('the set is taken in', async () => {
    await app.goTo('Kept sets');
    await sees('You keep no set yet');
    await app.drop(file('yes.trapsub'));
    await sees('does not keep the set that it was made for');
    await app.drop(file('quiz.trapset'));
    await press('Open as its keeper');
    await sees('No design has been run yet');
  });

  const agree = async () => {
    await field('Admit Quiz team as a designer').check();
    await field(`Read ${file('gate')}`).check();
  };

  await test.step('a file that is swapped after it was looked over does not run', async () => {
    await press('Open a submission…', file('swapped.trapsub'));
    await agree();
    copyFileSync(file('yes.trapsub'), file('swapped.trapsub'));
    await press('Run on the sealed items');
    await sees('The file has changed', 'yes-sayer');
    await expect(field('Admit Quiz team as a designer')).not.toBeChecked();
    expect((await call('setStatus', { set: commit })).runs).toEqual([]);
  });

  await test.step('a run is cancelled, resumed, left, and ends though the screen locks', async () => {
    await agree();
    await press('Run on the sealed items');
    await sees('2 of 4');
    await app.inspect('running');
    await page.evaluate(() => window.trapseal.settings({ idleMinutes: 0.02 }));
    await page.waitForTimeout(4500);
    expect((await call('status')).unlocked, 'idle, but with a run going').toBe(true);
    await app.answerDialogs('Keep working');
    await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
    await expect.poll(async () => (await app.dialogsAsked()).at(-1).message).toContain('still working');
    await page.evaluate(() => window.trapseal.settings({ idleMinutes: 15 }));
    await press('Cancel');
    await sees('Resume its run');
    await press('quiz');
    await press('Open "yes-sayer"');
    await sees('2 of 4 answers are stored');
    await app.inspect('unended');
    await press('Resume it');
    await press('Resume');
    await sees('2 of 4');
    await app.goTo('Kept sets');
    await expect(page.getByRole('complementary').getByRole('progressbar')).toBeVisible();
    await app.drop(file('yes.trapsub'));
    await press('Follow the run');

    await app.electron.evaluate(({ powerMonitor }) => void powerMonitor.emit('lock-screen'));
    await sees('Unlock your vault');
    await app.enter();
    await sees('This run is under way');
    rmSync(hold);
    await sees('Sandboxed', '2 of 4', 'Time for an item60 s');
    expect((await call('setStatus', { set: commit })).designers).toMatchObject([{ runsLeft: 2 }]);
  });

  await test.step("a void's error output is shown only as a recorded disclosure", async () => {
    await expect(page.getByRole('main')).not.toContainText('out of cheese');
    await press('Look, and record it');
    await sees('out of cheese');
    await press('Save the scorecard…', file('yes.scorecard'));
    await sees('Saved yes.scorecard');
    await app.inspect('voids');
    await press('quiz');
    await showTab('Exposure');
    await expect(page.getByRole('row', { name: /Release team/ })).toContainText("saw a design's output");
  });

  await test.step('a second run is cut short and ended, with the rest void', async () => {
    writeFileSync(hold, '');
    await app.drop(file('yes.trapsub'));
    await field(`Read ${file('gate')}`).check();
    await press('Run on the sealed items');
    await sees('Running2 of 4');
    await press('Cancel');
    await press('End it instead…');
    await press('End it');
    await sees('How it was run');
    const { runs } = await call('setStatus', { set: commit });
    expect(runs[1].results.repeats[0].total).toMatchObject({ items: 4, void: 2 });
    await press('quiz');
  });

  await test.step('a family is revealed, another burned, and an item withdrawn', async () => {
    await showTab('Families');
    await press('Reveal sky');
    await press('Reveal and save…', file('sky.trapreveal'));
    await sees('Saved sky.trapreveal');
    await press('Close');
    await press('Burn sea');
    await page.getByRole('radio', { name: 'Leaked' }).check();
    await app.inspect('burn');
    await press('Burn this family');
    await sees('Burned: revealed', 'Burned: leaked');
    await app.inspect('families');
    await showTab('Items');
    await press('Withdraw by id…');
    await field('Item id').fill('comet');
    await field('What is wrong with it').fill('It depends on the frame');
    await press('Sign the erratum');
    await expect(field('Item id')).toHaveAttribute('aria-invalid', 'true');
    await app.inspect('erratum');
    await field('Item id').fill('sun');
    await press('Sign the erratum');
    await press('Look, and record it');
    await expect(page.getByRole('option', { name: /sun/ })).toContainText('Withdrawn');
    await app.inspect('kept-items');
    await showTab('Ledger');
    await press('Save the record…', file('quiz.traprecord'));
    await sees('Saved quiz.traprecord');
  });

  await test.step('with no reviewers, the keeper unseals alone', async () => {
    await press('Go to test day');
    await field('The last design has been run').check();
    await press('Unseal');
    await sees(/checks passed/, 'Signed by a key that you do not know');
    await showTab('The set');
    await sees('It depends on the frame');
    await app.inspect('opened-set');
  });

  await test.step('a design that answers otherwise when it is run again is shown up', async () => {
    writeFileSync(`${hold}.no`, '');
    await showTab('Results');
    await page
      .getByRole('button', { name: /^Run again: yes-sayer \([0-9a-f]{8}\)$/ })
      .last()
      .click();
    await field(`Read ${file('gate')}`).check();
    await press('Run it again');
    await sees('4 of 4 answers differ');
    await expect(page.getByRole('row', { name: /moon/ })).toContainText(/Handled\s*yes\s*Confidently wrong\s*no/);
    await app.inspect('rerun');
    await press('Close');
  });

  await test.step('each kind of file lands on its screen, whatever it is called', async () => {
    const kinds = { 'yes.scorecard': 'How it was run', 'quiz.traprecord': "Keeper's record", 'sky.trapreveal': MARKUP };
    for (const [name, words] of Object.entries(kinds)) {
      copyFileSync(file(name), file(`${name}.txt`));
      await app.answerDialogs(file(`${name}.txt`));
      await app.menu('open');
      await sees(words);
      await app.inspect(name.split('.')[1]);
    }
    await app.drop(file('sealer.trapid'));
    await press('It matches: remember this key');
    await sees('You know this key');
    await app.inspect('identity');
  });

  await test.step('several files are verified together', async () => {
    await app.drop(file('quiz.traprecord'), file('yes.scorecard'), file('quiz.trapset'));
    await sees('Intact, and signed by keys that you know', 'The ledger holds its run');
    await field('Commit hash that you expect').fill('0'.repeat(64));
    await press('Verify');
    await sees('3 files failed');
    await app.goTo('People');
    await app.inspect('people');
    await press('Forget Sealing agent');
    await press('Forget this key');
    await expect(page.getByRole('table')).not.toContainText('Sealing agent');
    await app.drop(file('quiz.traprecord'), file('quiz.trapset'));
    await sees('Intact, but signed by a key that you do not know');
    await app.inspect('verify');
  });

  await test.step('a damaged file, and one that is none of ours, are named as such', async () => {
    writeFileSync(file('cut.trapset'), readFileSync(file('quiz.trapset')).subarray(0, -9));
    await app.drop(file('cut.trapset'));
    await sees('Do not rely on cut.trapset');
    await app.openFile(file('cut.trapset'));
    await sees('Open another…', /cut\.trapset is damaged/);
    await app.inspect('damaged');
    await app.drop(file('design/design.sh'));
    await expect(page.getByRole('alert')).toContainText('not a Trapseal file');
  });
});
