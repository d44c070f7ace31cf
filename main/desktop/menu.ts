import { basename, dirname } from 'node:path';
import { app, type BrowserWindow, Menu, type MenuItemConstructorOptions as MenuItem } from 'electron';
import type { MenuCommand } from '../../preload/bridge.ts';
import { bundledPath } from '../base/install.ts';
import { askToOpen } from './dialogs.ts';
import { type Preferences, preferenceChanges, preferences, savePreferences } from './preferences.ts';
import { EXTENSIONS, recentFiles } from './recent-files.ts';

interface MenuActions {
  openFiles(paths: string[]): void;
  command(command: MenuCommand): void;
  lock(): void;
}

const isMac = process.platform === 'darwin';
const separator: MenuItem = { type: 'separator' };
const EDITING = ['cut', 'copy', 'paste', 'selectAll'] as const;

const FILE_FILTERS = [
  { name: 'Trapseal files', extensions: EXTENSIONS },
  { name: 'All files', extensions: ['*'] },
];

function recentMenu({ openFiles, command }: MenuActions): MenuItem[] {
  // A single & would mark a shortcut key.
  const files = recentFiles.list().map((path) => ({
    label: `${basename(path)}  (${dirname(path)})`.replaceAll('&', '&&'),
    click: () => openFiles([path]),
  }));
  function clear() {
    recentFiles.clear();
    command('clear-recent');
  }
  return [
    ...files,
    separator,
    { id: 'clear-recent', label: 'Clear Recent Files', enabled: files.length > 0, click: clear },
  ];
}

function choices<Key extends 'theme' | 'idleMinutes'>(key: Key, labels: Record<string, Preferences[Key]>): MenuItem[] {
  return Object.entries(labels).map(([label, value]) => ({
    label,
    type: 'radio',
    checked: preferences()[key] === value,
    click: () => savePreferences({ [key]: value }),
  }));
}

function template(window: BrowserWindow, actions: MenuActions): MenuItem[] {
  const go = (id: MenuCommand, label: string, accelerator?: string): MenuItem => ({
    id,
    label,
    accelerator,
    click: () => actions.command(id),
  });
  const open = async () =>
    actions.openFiles(await askToOpen(window, ['openFile', 'multiSelections'], { filters: FILE_FILTERS }));
  return [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        go('new-set', 'New Set…', 'CmdOrCtrl+N'),
        go('import', 'Import Items…', 'CmdOrCtrl+I'),
        separator,
        { id: 'open', label: 'Open…', accelerator: 'CmdOrCtrl+O', click: open },
        { id: 'recent', label: 'Open Recent', submenu: recentMenu(actions) },
        separator,
        isMac ? { role: 'close' } : { role: 'quit', accelerator: 'Ctrl+Q' },
      ],
    },
    {
      label: '&Edit',
      submenu: [
        // The page hears these keys itself, so the menu only shows them.
        { ...go('undo', 'Undo', 'CmdOrCtrl+Z'), registerAccelerator: false },
        { ...go('redo', 'Redo', 'CmdOrCtrl+Shift+Z'), registerAccelerator: false },
        separator,
        ...EDITING.map((role) => ({ role })),
      ],
    },
    {
      label: '&View',
      submenu: [
        go('home', 'Home', 'CmdOrCtrl+Shift+H'),
        go('back', 'Back', isMac ? 'Cmd+[' : 'Alt+Left'),
        separator,
        { label: 'Appearance', submenu: choices('theme', { System: 'system', Light: 'light', Dark: 'dark' }) },
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        // On many keyboards + needs Shift, and people leave it out.
        { role: 'zoomIn', accelerator: 'CmdOrCtrl+=', visible: false },
        { role: 'zoomOut' },
        separator,
        { role: 'togglefullscreen' },
      ],
    },
    {
      label: 'V&ault',
      submenu: [
        go('vault', 'Identity and Backups', 'CmdOrCtrl+,'),
        separator,
        { id: 'lock', label: 'Lock Now', accelerator: 'CmdOrCtrl+L', click: () => actions.lock() },
        {
          label: 'Lock When Idle For',
          submenu: choices('idleMinutes', { '5 Minutes': 5, '15 Minutes': 15, '1 Hour': 60 }),
        },
      ],
    },
    ...(isMac ? [{ role: 'windowMenu' } as const] : []),
    {
      role: 'help',
      submenu: [go('guided-walk', 'Guided Walk', 'F1'), { role: 'about', label: 'About Trapseal', visible: !isMac }],
    },
  ];
}

export function installMenus(window: BrowserWindow, actions: MenuActions): void {
  const build = () => Menu.setApplicationMenu(Menu.buildFromTemplate(template(window, actions)));
  build();
  preferenceChanges.on('change', ({ bounds }) => bounds || build());
  app.setAboutPanelOptions({
    applicationName: app.name,
    applicationVersion: app.getVersion(),
    copyright: 'Free software, under the MIT licence',
    iconPath: bundledPath('assets/icon.png'),
  });
  window.webContents.on('context-menu', (_, { isEditable, selectionText }) => {
    if (!isEditable && !selectionText) return;
    const roles = isEditable ? EDITING : (['copy'] as const);
    Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });
}
