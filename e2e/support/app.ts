import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { _electron, test as base, expect } from '@playwright/test';
import { findElectron, rootSwitches } from '../../scripts/setup/electron.mjs';
import ensureDisplay from './display.ts';

export { expect };

export const ROOT = join(import.meta.dirname, '../..');

export const PASSPHRASE = 'correct horse battery staple';
const USUAL = { width: 1280, height: 800 };
const SMALLEST = { width: 900, height: 570 };

/** Runs in the main process. No test can click a native dialog, so each takes the next answer that is queued. */
function queueDialogAnswers({ dialog }) {
  globalThis.dialogs = { answers: [], asked: [] };
  const next = (options) => {
    globalThis.dialogs.asked.push(options);
    return globalThis.dialogs.answers.shift();
  };
  dialog.showOpenDialog = async (_, options) => {
    const filePaths = [next(options) ?? []].flat();
    return { canceled: filePaths.length === 0, filePaths };
  };
  dialog.showSaveDialog = async (_, options) => {
    const filePath = next(options) ?? '';
    return { canceled: !filePath, filePath };
  };
  dialog.showMessageBox = async (_, options) => ({
    response: options.buttons.indexOf(next(options) ?? options.buttons.at(-1)),
  });
}

/** Calls an operation as the page does, and gives its value or throws its failure. */
export async function callOperation(page, name, input = {}) {
  const result = await page.evaluate(
    ([name, input]) => window.trapseal.call(`test-${Math.random()}`, name, input),
    [name, input],
  );
  if (!result.ok) throw Object.assign(new Error(`${name}: ${result.failure.message}`), result.failure);
  return result.value;
}

/** Starts the built app on real Electron. Its vault, Electron's data and its temp folder all lie in `home`. */
export async function launchApp({ home, vault = join(home, 'vault'), args = [], env = {} }) {
  await ensureDisplay();
  const userData = join(home, 'user-data');
  const temp = join(home, 'tmp');
  mkdirSync(temp, { recursive: true });
  const { program } = findElectron();
  const usualArgs = [ROOT, `--user-data-dir=${userData}`, ...rootSwitches];
  const electron = await _electron.launch({
    executablePath: program,
    args: [...usualArgs, ...args],
    chromiumSandbox: rootSwitches.length === 0,
    env: { ...process.env, TRAPSEAL_VAULT: vault, TMPDIR: temp, ...env },
  });
  await electron.evaluate(queueDialogAnswers);
  const page = await electron.firstWindow();
  page.setDefaultTimeout(30_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.waitForLoadState();

  async function inBothThemes(look) {
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      // A colour that is still in transition is neither theme's.
      await page.evaluate(() => {
        for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
      });
      await look(colorScheme);
    }
  }

  const app = {
    electron,
    page,
    home,
    vault,
    userData,
    program,
    args: usualArgs,
    /** Uncaught errors and console errors of the page, refusals by its content security policy among them. */
    errors,
    call: (name, input) => callOperation(page, name, input),
    /** Answers the next native dialogs in order: a path, several paths, a button's label, or null to cancel. */
    answerDialogs: (...answers) =>
      electron.evaluate((_, answers) => void globalThis.dialogs.answers.push(...answers), answers),
    dialogsAsked: () => electron.evaluate(() => globalThis.dialogs.asked),
    /** Clicks a menu item: a `MenuCommand`, 'open' or 'lock'. */
    menu: (id) => electron.evaluate(({ Menu }, id) => void Menu.getApplicationMenu().getMenuItemById(id).click(), id),
    /** Opens a file as the system does on a double click. */
    openFile: (path) =>
      electron.evaluate(({ app }, path) => void app.emit('open-file', { preventDefault() {} }, path), path),
    /** Drops files on the window, as from a file manager. */
    async drop(...files) {
      const session = await page.context().newCDPSession(page);
      const data = { items: [], files, dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop']) {
        await session.send('Input.dispatchDragEvent', { type, x: 100, y: 400, data });
      }
    },
    /** Clicks a button. The answers are for the dialogs that it opens. */
    async press(name, ...answers) {
      await app.answerDialogs(...answers);
      await page.getByRole('button', { name, exact: true }).click();
      if (answers.length === 0) return;
      // A real dialog is modal: nobody can type until the page has its answer. Replies come in order.
      await expect.poll(() => electron.evaluate(() => globalThis.dialogs.answers)).toEqual([]);
      await page.evaluate(() => window.trapseal.settings());
    },
    showTab: (name) => page.getByRole('tab', { name, exact: true }).click(),
    /** Waits until each of these is somewhere on the screen. */
    async sees(...texts) {
      for (const text of texts) await expect(page.getByRole('main')).toContainText(text);
    },
    /** Writes `screenshots/NAME-WIDTH-{light,dark}.png` for each size. */
    async screenshot(name, ...sizes) {
      for (const size of sizes.length > 0 ? sizes : [USUAL]) {
        await page.setViewportSize(size);
        await inBothThemes((theme) =>
          page.screenshot({ path: join(ROOT, 'screenshots', `${name}-${size.width}-${theme}.png`) }),
        );
      }
      await page.setViewportSize(USUAL);
    },
    /** Fails if axe finds anything, in light or in dark. */
    expectAccessible: () =>
      inBothThemes(async (theme) => {
        const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
        // Only colours differ between the themes.
        const { violations } = await (theme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
        const found = violations.flatMap(({ id, nodes }) =>
          nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
        );
        expect(found, `axe, in ${theme}`).toEqual([]);
      }),
    /** Call it on each screen: runs axe and, when TRAPSEAL_SCREENSHOTS is set, takes its pictures at both sizes. */
    async inspect(name) {
      await expect(page.locator('.waiting')).toHaveCount(0);
      if (process.env.TRAPSEAL_SCREENSHOTS) await app.screenshot(name, USUAL, SMALLEST);
      await app.expectAccessible();
      expect(errors).toEqual([]);
    },
    /** Makes an identity or, with no name, unlocks the one that is there, without the screens for that. */
    async enter(name) {
      await app.call(name ? 'init' : 'unlock', { ...(name && { name }), passphrase: PASSPHRASE });
      await app.refresh();
    },
    /** Goes over to another vault, and enters it. */
    async become(vault, name) {
      await page.evaluate((vault) => window.trapseal.switchVault(vault), vault);
      await app.enter(name);
    },
    /** Has the screen read again, after a change that was made behind its back. */
    refresh: () => page.evaluate(() => window.dispatchEvent(new Event('focus'))),
    /** Follows a line of the sidebar. */
    goTo: (label) => page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: label }).click(),
    close: () => electron.close(),
  };
  return app;
}

/** Gives each test a `folder` and `launch(options)`. What was launched is closed, and the folder removed. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'trapseal-'));
    await use(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  },
  launch: async ({ folder }, use) => {
    const apps = [];
    await use(async (options = {}) => {
      apps.push(await launchApp({ home: join(folder, `app-${apps.length}`), ...options }));
      return apps.at(-1);
    });
    await Promise.all(apps.map((app) => app.close()));
  },
});
