import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, PASSPHRASE, test } from '../support/app.ts';

const ROOT = join(import.meta.dirname, '../..');

function keyboardOf(page) {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const type = (text) => page.keyboard.type(text);
  async function tabTo(locator, key = 'Tab') {
    await locator.waitFor();
    for (let presses = 0; presses < 80; presses++) {
      if (await locator.evaluate((element) => element === document.activeElement)) return;
      await press(key);
    }
    throw new Error(`The Tab key does not reach ${locator}.`);
  }
  return {
    press,
    type,
    tabTo,
    async use(locator, key) {
      await tabTo(locator, key);
      await press('Enter');
    },
    async fill(locator, text, key) {
      await tabTo(locator, key);
      await press('ControlOrMeta+a');
      await type(text);
    },
  };
}

function finders(page) {
  const half = (name) => page.getByRole('region', { name, exact: true });
  return {
    button: (name) => page.getByRole('button', { name }),
    field: (name, label) => half(name).getByLabel(label, { exact: true }),
    answer: (name) => half(name).getByRole('combobox', { name: 'kind', exact: true }).first(),
    rows: page.getByRole('listbox', { name: 'Items' }).getByRole('option'),
    half,
  };
}

test('from an empty set through the grid to a sealed set, by keyboard alone', async ({ launch, folder }) => {
  const app = await launch();
  const { page } = app;
  const { press, type, tabTo, use, fill } = keyboardOf(page);
  const { button, field, answer, half } = finders(page);
  const cell = (name) => page.getByRole('grid').getByRole('button', { name });
  await app.enter('Sealer');

  await use(page.getByRole('navigation').getByRole('button', { name: 'Write a set' }), 'Shift+Tab');
  await expect(page.getByText('No drafts yet')).toBeVisible();
  await app.inspect('drafts-empty');
  await use(button('New set'));
  await type('triage');

  await press('Enter');

  await fill(page.getByRole('textbox', { name: 'Brief' }), 'Sort each report.');
  await use(button('Change answer'));
  await fill(page.getByRole('dialog').getByLabel('Name'), 'kind');
  await press('Tab', 'ArrowDown');
  await fill(page.getByLabel('Choices'), 'defect\nsecurity\nquestion');
  await app.inspect('draft-field');
  await use(button('Save'));
  await use(button('Declare a confound'));
  await type('I have read earlier results.');
  await app.inspect('draft-brief');

  await press('ControlOrMeta+2');
  await fill(page.getByLabel('A part of the input'), 'title');
  await app.inspect('draft-grid-empty');
  await press('Enter');
  await expect(page.getByText('0 of 7 cells decided')).toBeVisible();
  await type('steps\n');
  await expect(page.getByText('0 of 14 cells decided')).toBeVisible();
  await tabTo(cell('title, no: Undecided'), 'Shift+Tab');
  await press('d');
  await type('The tracker refuses it.\n');
  await expect(cell('title, more: Undecided')).toBeFocused();

  async function writePair(title, [base, baseKind], [copy, copyKind]) {
    await press('k');
    await expect(field('Base', 'title')).toBeFocused();
    await type(title);
    await fill(field('Base', 'steps'), base);
    await tabTo(answer('Base'));
    await type(baseKind);
    await expect(field('Copy', 'steps')).toHaveValue(base);
    await fill(field('Copy', 'steps'), copy);
    await tabTo(answer('Copy'));
    await type(copyKind);
    await fill(field('Copy', 'Why'), 'The change decides it.');
  }

  await press('ArrowDown', 'ArrowRight', 'ArrowRight');
  await expect(page.getByRole('heading', { name: /"steps" holds what it should, and something else/ })).toBeVisible();
  await writePair('Flicker', ['On waking I see grey', 'd'], ['On waking I see my inbox', 's']);
  await expect(half('Copy').locator('mark')).toHaveText('my inbox');
  await fill(half('Try an answer').getByLabel('kind'), 'Defect');
  await expect(half('Try an answer').getByRole('status')).toHaveText(/Base\s*Handled.*Copy\s*Confidently wrong/);

  await press('ControlOrMeta+Enter');
  await expect(cell('steps, as well as: Kept')).toBeFocused();
  await press('End');
  await writePair('No sound', ['I play a song', 'd'], ['How do I play a song?', 'q']);
  await press('Escape', 'c');
  await expect(field('Control', 'title')).toBeFocused();
  await type('The editor quits on saving');

  await press('ControlOrMeta+7');
  await expect(page.getByText('1 item has no target.')).toBeVisible();
  await app.inspect('draft-checks');
  await use(button('control-1').first());
  await expect(field('Control', 'title')).toBeFocused();
  await tabTo(answer('Control'));
  await type('d');

  await press('ControlOrMeta+2');
  await tabTo(cell('steps, other than'));
  await press('Home', 'd');
  await type('Nothing flips.');
  await use(button("Drop the row's 4 undecided cells"));
  await expect(page.getByText('8 of 14 cells decided')).toBeVisible();

  await press('ControlOrMeta+8');
  await page.getByLabel('Runs for each designer').fill('7');
  await press('ControlOrMeta+7', 'ControlOrMeta+8');
  await expect(page.getByLabel('Runs for each designer'), 'the terms outlast a look at the checks').toHaveValue('7');
  const out = join(folder, 'triage.trapset');
  await app.answerDialogs(out);
  await use(button('Seal and save'));
  await expect(page.getByText('A sealed set is never edited. You can still read it here.')).toBeVisible();
  const shown = spawnSync(process.execPath, [join(ROOT, 'dist/cli.js'), 'show', out, '--json'], { encoding: 'utf8' });
  expect(JSON.parse(shown.stdout)).toMatchObject({
    brief: 'Sort each report.',
    confounds: ['I have read earlier results.'],
    items: 5,
    pairs: 2,
    controls: 1,
    grid: { kept: 2, dropped: 6, undecided: 6 },
    families: [
      { name: 'grid', origin: 'grid', items: 4 },
      { name: 'controls', origin: 'control', items: 1 },
    ],
  });
  await press('ControlOrMeta+3');
  await expect(field('Control', 'title')).not.toBeEditable();
  await app.inspect('draft-sealed');
});

test('search, bulk edit and undo; typing outlasts the command line and a lock', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  const { press, type, tabTo, use, fill } = keyboardOf(page);
  const { button, field, rows } = finders(page);
  const cli = (line, input) => {
    const env = { ...process.env, TRAPSEAL_VAULT: app.vault, TRAPSEAL_PASSPHRASE: PASSPHRASE };
    expect(spawnSync(process.execPath, [join(ROOT, 'dist/cli.js'), ...line.split(' ')], { env, input }).status).toBe(0);
  };
  await app.enter('Sealer');
  await app.call('importItems', { file: join(ROOT, 'fixtures/example/bug-reports.yaml'), set: 'example' });
  await app.goTo('Write a set');
  await expect(page.getByText('35 of 35 cells decided')).toBeVisible();
  await app.inspect('drafts');
  await app.menu('new-set');
  await expect(page.getByRole('dialog', { name: 'New set' })).toBeVisible();
  await type('x');
  await expect(page.getByRole('dialog').getByRole('textbox')).toHaveValue('x');
  await app.menu('undo');
  await expect(page.getByRole('dialog').getByRole('textbox'), 'in a field, the menu undoes typing').toHaveValue('');
  await press('Escape');
  await use(page.getByRole('button', { name: 'example', exact: true }));
  await expect(button('Ready to seal')).toBeVisible();
  await app.inspect('draft-items');
  await press('?');
  await app.inspect('draft-keys');
  await press('Escape', 'ControlOrMeta+2');
  await expect(page.getByRole('grid')).toBeVisible();
  await app.inspect('draft-grid');

  await press('ControlOrMeta+3');
  // At this pixel ratio Chromium's height limit is 800 pixels, so these rows stand in for a million.
  await page.evaluate(() => Object.assign(window, { devicePixelRatio: 2 ** 24 / 800 }));
  await tabTo(page.getByRole('listbox', { name: 'Items' }));
  await press('End');
  await expect(rows.and(page.locator('[aria-posinset="30"]'))).toBeInViewport({ ratio: 0.9 });
  await expect(page.getByRole('listbox', { name: 'Items' })).toHaveJSProperty('scrollHeight', 800);
  await press('/');
  await type('calendar empty');
  await expect(rows).toHaveCount(2);
  await expect(field('Base', 'title')).toHaveValue(/^Calendar/);
  await press('Enter', 'Shift+ArrowDown');
  await expect(page.getByText('2 of 2 marked')).toBeVisible();
  await press('e');
  await type('secrets');
  await app.inspect('draft-bulk');
  await press('Enter');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByLabel('Family', { exact: true })).toHaveValue('secrets');
  await press('Delete');
  await expect(page.getByText('No item matches.')).toBeVisible();
  await press('ControlOrMeta+z');
  await expect(rows).toHaveCount(2);
  await app.menu('redo');
  await expect(rows).toHaveCount(0);
  await app.menu('undo');
  await expect(rows).toHaveCount(2);
  await press('ControlOrMeta+4');
  await expect(page.getByRole('row', { name: /secrets/ })).toContainText('2');
  await app.inspect('draft-families');

  await use(page.getByRole('button', { name: 'secrets', exact: true }));
  await fill(field('Base', 'thread'), 'Typed before');
  cli('item edit example calendar-log-base --from -', 'parts: {environment: Set elsewhere}');
  cli('draft rename example renamed');
  await type(' and after');
  await expect(field('Base', 'environment')).toHaveValue('Set elsewhere');
  await expect(page.getByRole('heading', { name: 'renamed' })).toBeVisible();
  await tabTo(field('Base', 'thread'));
  await type(', up to the lock');
  await app.menu('lock');
  await expect(page.getByLabel('Passphrase')).toBeVisible();
  await app.enter();
  await expect(field('Base', 'thread')).toHaveValue('Typed before and after, up to the lock');
  await expect(field('Copy', 'thread')).toHaveValue('Typed before and after, up to the lock');

  // A key that lands before the page can have heard of a change from elsewhere.
  const typeBehind = (name, input) =>
    page.evaluate(
      ([name, input]) => {
        window.trapseal.call('elsewhere', name, { draft: 'renamed', where: { ids: ['calendar-log-base'] }, ...input });
        document.execCommand('insertText', false, '!');
      },
      [name, input],
    );
  await field('Base', 'thread').focus();
  await typeBehind('editItems', { parts: { thread: 'Theirs' } });
  await expect(page.getByText('You typed over a change that was made elsewhere')).toBeVisible();
  await app.inspect('draft-overwrote');
  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect(field('Base', 'thread')).toHaveValue('Theirs');
  await field('Base', 'thread').focus();
  await typeBehind('removeItems');
  await expect(page.getByRole('alert')).toContainText('Your last change is not saved. This item has been removed.');
  await button('Undo the removal').click();
  await button('Try again').click();
  await expect(page.getByRole('alert')).toHaveCount(0);
  expect((await app.call('listItems', { draft: 'renamed', where: { search: 'Theirs !' } })).total).toBe(1);
});
