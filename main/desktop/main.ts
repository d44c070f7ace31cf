import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { app, type BrowserWindow, Menu } from 'electron';
import type { AppEvent } from '../../preload/bridge.ts';
import { lockAutomatically } from './auto-lock.ts';
import { Core } from './core.ts';
import { confirmQuit } from './dialogs.ts';
import { harden } from './hardening.ts';
import { installMenus } from './menu.ts';
import { preferences } from './preferences.ts';
import { recentFiles } from './recent-files.ts';
import { answerRequests } from './requests.ts';
import { openWindow } from './window.ts';

/** The window, once its page can hear events. */
const loaded = Promise.withResolvers<BrowserWindow>();

function send(channel: 'event' | 'progress', ...args: unknown[]): void {
  void loaded.promise.then((window) => window.isDestroyed() || window.webContents.send(channel, ...args));
}

const tell = (event: AppEvent) => send('event', event);

function openFiles(paths: string[]): void {
  for (const path of paths) recentFiles.add(path);
  if (paths.length > 0) tell({ type: 'open-files', paths });
}

/** Among the arguments are Chromium's switches and, in a checkout, the app's own folder. */
function openArguments(argv: string[], folder: string): void {
  const paths = argv.slice(1).flatMap((argument) => (argument.startsWith('-') ? [] : [resolve(folder, argument)]));
  openFiles(paths.filter((path) => !statSync(path, { throwIfNoEntry: false })?.isDirectory()));
}

function askBeforeStoppingWork(window: BrowserWindow, core: Core): void {
  let confirmed = false;
  window.on('close', async (event) => {
    if (confirmed || !core.hasLongWork) return;
    event.preventDefault();
    confirmed = await confirmQuit(window);
    if (confirmed) app.quit();
  });
}

async function start(): Promise<void> {
  const core = new Core(process.env.TRAPSEAL_VAULT || preferences().vault);
  core.on('progress', (id, progress) => send('progress', id, progress));
  core.on('locked', () => tell({ type: 'locked' }));
  app.once('will-quit', (event) => {
    event.preventDefault();
    void core.lock().then(() => app.exit());
  });

  harden();
  // Spares Electron the building of its default menu.
  Menu.setApplicationMenu(null);
  app.on('open-file', (event, path) => {
    event.preventDefault();
    openFiles([path]);
  });
  app.on('second-instance', async (_, argv, folder) => {
    openArguments(argv, folder);
    const window = await loaded.promise;
    if (window.isMinimized()) window.restore();
    window.focus();
  });
  openArguments(process.argv, process.cwd());

  await app.whenReady();
  const window = openWindow();
  window.webContents.once('dom-ready', () => loaded.resolve(window));
  answerRequests(window, core);
  installMenus(window, {
    openFiles,
    command: (command) => tell({ type: 'menu', command }),
    lock: () => void core.lock(),
  });
  lockAutomatically(window, core);
  askBeforeStoppingWork(window, core);
}

if (app.requestSingleInstanceLock()) void start();
else app.quit();
