import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme, type Rectangle, screen } from 'electron';
import { bundledPath } from '../base/install.ts';
import { ORIGIN, pageSession } from './hardening.ts';
import { preferenceChanges, preferences, savePreferences } from './preferences.ts';

const SMALLEST = { minWidth: 900, minHeight: 600 };

/** The screen that the window was last on may be gone. */
function isOnScreen(bounds: Rectangle): boolean {
  const area = screen.getDisplayMatching(bounds).workArea;
  const overlaps = (start: 'x' | 'y', size: 'width' | 'height') =>
    bounds[start] < area[start] + area[size] - 100 && bounds[start] + bounds[size] > area[start] + 100;
  return overlaps('x', 'width') && overlaps('y', 'height');
}

export function openWindow(): BrowserWindow {
  const { bounds, maximized, theme } = preferences();
  nativeTheme.themeSource = theme;
  preferenceChanges.on('change', () => {
    nativeTheme.themeSource = preferences().theme;
  });
  const window = new BrowserWindow({
    ...(bounds && isOnScreen(bounds) ? bounds : { width: 1280, height: 800 }),
    ...SMALLEST,
    title: 'Trapseal',
    icon: process.platform === 'linux' ? bundledPath('assets/icon.png') : undefined,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17191e' : '#f8f6f1',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      session: pageSession(),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      webgl: false,
      devTools: !app.isPackaged,
    },
  });
  if (maximized) window.maximize();
  window.on('close', () => savePreferences({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));
  void window.loadURL(`${ORIGIN}/index.html`);
  return window;
}
