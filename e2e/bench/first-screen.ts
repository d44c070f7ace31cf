// From the start of the process to its first paint. Nothing is attached to it until that is over.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { findElectron, rootSwitches } from '../../scripts/setup/electron.mjs';
import { ROOT } from '../support/app.ts';
import { median } from './measure.ts';

const ROUNDS = 11;
const UNDISTURBED_MS = 2500;

const EMPTY_APP = {
  'package.json': '{ "name": "empty", "main": "main.cjs" }',
  'main.cjs': `const { app, BrowserWindow } = require('electron');
    app.whenReady().then(() => new BrowserWindow({ width: 1280, height: 800 }).loadFile('index.html'));`,
  'index.html': '<!doctype html><h1>Empty</h1>',
};

/** Runs in the page. Trapseal's first paint is its whole home screen: there is no splash before it. */
const firstPaint = () =>
  new Promise((resolve) =>
    new PerformanceObserver((list) => {
      const [paint] = list.getEntriesByName('first-contentful-paint');
      if (paint) resolve(performance.timeOrigin + paint.startTime);
    }).observe({ type: 'paint', buffered: true }),
  );

async function timeStart(app, home) {
  const started = Date.now();
  const child = spawn(
    findElectron().program,
    [app, `--user-data-dir=${home}`, '--remote-debugging-port=0', ...rootSwitches],
    {
      env: { ...process.env, TRAPSEAL_VAULT: join(home, 'vault') },
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  try {
    const address = await new Promise((resolve, reject) => {
      child.stderr.on('data', (text) => /ws:\S+/.test(text) && resolve(String(text).match(/ws:\S+/)[0]));
      child.on('exit', () => reject(new Error('Electron ended before it opened a window.')));
    });
    await sleep(UNDISTURBED_MS);
    const browser = await chromium.connectOverCDP(address);
    const [context] = browser.contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    await page.locator('h1').waitFor();
    const seconds = ((await page.evaluate(firstPaint)) - started) / 1000;
    await browser.close();
    return { seconds };
  } finally {
    if (child.kill()) await once(child, 'exit');
  }
}

export async function timeFirstScreen(root) {
  const empty = join(root, 'empty-app');
  mkdirSync(empty);
  for (const [name, text] of Object.entries(EMPTY_APP)) writeFileSync(join(empty, name), text);
  const samples = { ours: [], empty: [] };
  while (samples.ours.length < ROUNDS) {
    samples.ours.push(await timeStart(ROOT, join(root, 'our-data')));
    samples.empty.push(await timeStart(empty, join(root, 'empty-data')));
  }
  return { ours: median(samples.ours), empty: median(samples.empty) };
}
