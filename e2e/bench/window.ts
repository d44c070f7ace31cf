// Times the built app, by clicking through it.
import { join } from 'node:path';
import { launchApp } from '../support/app.ts';
import ensureDisplay from '../support/display.ts';
import { workplace } from './commands.ts';
import { timeFirstScreen } from './first-screen.ts';
import { median, printTable, showTime } from './measure.ts';

const TIMES = 9;
const TO_NOTHING = ['filter to nothing', 'the same by two letters'];

/** Runs in the page: acts as a user would, and counts to the frame after the one in which the answer stands. */
async function answerTime({ act, turn }) {
  const frame = () => new Promise(requestAnimationFrame);
  const list = () => document.querySelector('[role="listbox"]');
  const rows = () => [...(list()?.querySelectorAll('[role="option"]') ?? [])];
  function type(field, text, replacing) {
    field.focus();
    if (replacing) field.select();
    document.execCommand('insertText', false, text);
  }
  function findNothing(word) {
    type(document.querySelector('input[type="search"]'), word, true);
    return () => !list();
  }
  const acts = {
    scroll() {
      list().scrollTop = (list().scrollHeight - list().clientHeight) * ((turn * 0.618) % 1);
      const inView = ({ style }) =>
        Math.abs(Number.parseFloat(style.translate.split(' ')[1] ?? 0) - list().scrollTop) < 60;
      return () => rows().some(inView) && rows().every(({ textContent }) => textContent !== '…');
    },
    filter() {
      // The halves of each pair end in these words, so each turn has the other half of the items to show.
      const wanted = turn % 2 ? 'stopped' : 'happens';
      const before = list().textContent;
      type(document.querySelector('input[type="search"]'), wanted, true);
      return () => list()?.textContent !== before;
    },
    'filter to nothing': () => findNothing(`absent-${turn}`),
    'the same by two letters': () => findNothing(`z${'bcdfgjkqx'[turn - 1]}`),
    edit() {
      const field = document.querySelector('.part-text textarea');
      const { length } = field.value;
      type(field, 'x');
      return () => field.value.length > length;
    },
  };
  const start = performance.now();
  const isAnswered = acts[act]();
  do {
    await frame();
    if (performance.now() - start > 30_000) throw new Error(`The window gave no answer to: ${act}`);
  } while (!isAnswered());
  await new Promise((resolve) => setTimeout(resolve));
  return { seconds: (performance.now() - start) / 1000 };
}

async function clearSearch(page) {
  await page.getByRole('searchbox').clear();
  await page.getByRole('listbox').waitFor();
}

async function timeAnswers({ page }, acts, where) {
  await page.getByRole('option').filter({ hasText: 'Report' }).first().waitFor();
  const rows = {};
  for (const act of acts) {
    const samples = [];
    while (samples.length < TIMES) {
      if (TO_NOTHING.includes(act)) await clearSearch(page);
      await page.waitForTimeout(300);
      samples.push(await page.evaluate(answerTime, { act, turn: samples.length + 1 }));
    }
    const worst = Math.max(...samples.map(({ seconds }) => seconds));
    rows[`${act}, ${where}`] = `${showTime(median(samples))}, at worst ${showTime({ seconds: worst })}`;
  }
  return rows;
}

async function timeCeremony(app, file) {
  const { page, press, call } = app;
  const times = {};
  async function time(name, act, end) {
    const start = performance.now();
    await act();
    await page.waitForFunction((end) => document.querySelector('main').textContent.includes(end), end, { polling: 20 });
    times[name] = showTime({ seconds: (performance.now() - start) / 1000 });
  }
  const ready = (name) => page.getByRole('button', { name, exact: true }).click({ trial: true });

  await app.enter('Keeper');
  await app.openFile(file('items.jsonl'));
  await ready('Import');
  await time('import', () => press('Import'), 'Open the draft');
  await time('open the draft', () => press('Open the draft'), 'Report 0:');
  Object.assign(times, await timeAnswers(app, ['scroll', 'edit', 'filter', ...TO_NOTHING], 'in a draft'));
  await clearSearch(page);
  await time('preview the seal', () => app.showTab('Seal'), 'What becomes public');
  await time('seal', () => press('Seal and save…', file('x.trapset')), 'Saved x.trapset');

  const submission = file('x.trapsub');
  const design = { folder: file('design'), command: ['node', 'stream.cjs'], asks: { stream: true } };
  await call('submit', { set: file('x.trapset'), name: 'stream', ...design, out: submission });
  await app.openFile(submission);
  await page.getByRole('group', { name: 'It asks to' }).getByLabel('Stream').check();
  await time('run, streamed', () => press('Run as a baseline'), 'items handled');

  await app.goTo('Test day');
  await page.getByRole('table').getByRole('button').first().click();
  await page.getByLabel('The last design has been run').check();
  await time('unseal', () => press('Unseal'), 'checks passed');
  await app.showTab('Items by designs');
  Object.assign(times, await timeAnswers(app, ['scroll', 'filter', ...TO_NOTHING], 'in an opened set'));

  await call('importItems', { file: file('items.jsonl'), set: 'second' });
  const { items } = await call('show', { file: file('x.trapset') });
  // Paced where the set is small, so that it outlasts the measuring.
  const run = {
    submission,
    baseline: true,
    grants: { stream: true },
    repeats: 10,
    rate: items < 50_000 ? items * 10 : undefined,
  };
  const running = page.evaluate((run) => window.trapseal.call('bench', 'run', run), run);
  await app.goTo('Write a set');
  await press('second');
  Object.assign(times, await timeAnswers(app, ['scroll', 'edit', 'filter', ...TO_NOTHING], 'during a run'));
  await page.evaluate(() => window.trapseal.cancel('bench'));
  if ((await running).failure?.code !== 'cancelled') throw new Error('The run did not last through the measuring.');
  return times;
}

/** Prints a table for the sizes, and gives the times of the first screen: `ours`, and an `empty` Electron app's. */
export async function benchWindow(root, sizes) {
  await ensureDisplay();
  const columns = [];
  for (const size of sizes) {
    const place = workplace(root, size);
    const app = await launchApp({ home: join(place.folder, 'app') });
    app.page.setDefaultTimeout(600_000);
    try {
      columns.push(await timeCeremony(app, (name) => join(place.folder, name)));
    } finally {
      await app.close();
      place.remove();
    }
  }
  printTable(
    'The window',
    ['Work', ...sizes.map((size) => size.toLocaleString('en'))],
    Object.keys(columns[0]).map((name) => [name, ...columns.map((times) => times[name])]),
  );
  return timeFirstScreen(root);
}
