import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, ROOT, test } from '../support/app.ts';

/** A listener of the test's own, which counts whoever reaches it. */
async function listen() {
  const server = createServer((socket) => {
    server.reached++;
    socket.destroy();
  });
  server.reached = 0;
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { server, url: `http://127.0.0.1:${server.address().port}/` };
}

test('the page is shut in', async ({ launch }) => {
  const { page, electron, errors } = await launch();
  const { server, url } = await listen();
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  const home = page.url();
  expect(home).toBe('trapseal://app/index.html');
  expect(errors).toEqual([]);

  await test.step('it has no Node, and a session that is never stored', async () => {
    expect(
      await page.evaluate(() => ['require', 'process', 'Buffer', 'ipcRenderer'].filter((name) => name in window)),
    ).toEqual([]);
    const settings = await electron.evaluate(({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      return { ...webContents.getLastWebPreferences(), stored: webContents.session.isPersistent() };
    });
    expect(settings).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false, stored: false });
  });

  await test.step('its content policy refuses scripts and styles that are put into it', async () => {
    const refused = await page.evaluate(async () => {
      const violated = (tag, textContent) =>
        new Promise((resolve) => {
          document.addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective), {
            once: true,
          });
          document.head.append(Object.assign(document.createElement(tag), { textContent }));
        });
      return [
        await violated('script', 'window.ran = true'),
        await violated('style', '* { color: red }'),
        'ran' in window,
      ];
    });
    expect(refused).toEqual(['script-src-elem', 'style-src-elem', false]);
  });

  await test.step('it reaches no network, and neither does its session', async () => {
    const ends = await page.evaluate((url) => {
      const failed = (source) => new Promise((resolve) => source.addEventListener('error', () => resolve('failed')));
      return Promise.all([
        fetch(url).catch(() => 'failed'),
        failed(Object.assign(new Image(), { src: url })),
        failed(new WebSocket(url.replace('http', 'ws'))),
      ]);
    }, url);
    expect(ends).toEqual(['failed', 'failed', 'failed']);
    const bySession = (url) =>
      electron.evaluate(
        ({ BrowserWindow }, url) =>
          BrowserWindow.getAllWindows()[0]
            .webContents.session.fetch(url)
            .then(({ status }) => status, String),
        url,
      );
    expect(await bySession(url)).toContain('ERR_BLOCKED_BY_CLIENT');
    expect(await bySession(home)).toBe(200);
    expect(await bySession('trapseal://app/..%2Fdesktop%2Fmain.js')).toBe(404);
  });

  await test.step('the bridge checks what it is given', async () => {
    const ask = (name, ...args) =>
      page.evaluate(([name, args]) => window.trapseal[name](...args).catch(String), [name, args]);
    expect(await ask('copy', 7)).toContain('its arguments are not valid');
    expect(await ask('settings', { idleMinutes: 0 })).toContain('its arguments are not valid');
    expect(await ask('call', 1, 'constructor', {})).toMatchObject({ failure: { code: 'usage' } });
    expect(await ask('call', 2, 'unlock', { passphrase: 7 })).toMatchObject({ failure: { code: 'usage' } });
    expect(await ask('call', 3, 'checkDraft', { draft: 'any' })).toMatchObject({ failure: { code: 'locked' } });
  });

  await test.step('the bridge answers no other window, even one that shows the same page', async () => {
    const answer = await electron.evaluate(
      async ({ BrowserWindow }, preload) => {
        const { webContents } = BrowserWindow.getAllWindows()[0];
        const other = new BrowserWindow({ show: false, webPreferences: { session: webContents.session, preload } });
        await other.loadURL(webContents.getURL());
        return other.webContents
          .executeJavaScript('trapseal.recentFiles().catch(String)')
          .finally(() => other.destroy());
      },
      join(ROOT, 'dist/preload/index.cjs'),
    );
    expect(answer).toContain('it did not come from the window');
  });

  await test.step('it opens no window and goes nowhere', async () => {
    expect(await page.evaluate((url) => window.open(url), url)).toBeNull();
    const after = await electron.evaluate(async ({ BrowserWindow }, url) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      const asked = new Promise((resolve) => webContents.once('will-frame-navigate', resolve));
      void webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
      return { stopped: (await asked).defaultPrevented, url: webContents.getURL() };
    }, url);
    expect(after).toEqual({ stopped: true, url: home });
  });

  expect(server.reached).toBe(0);
  await fetch(url).catch(() => {});
  expect(server.reached, 'the listener does count').toBeGreaterThan(0);
  server.close();
});
