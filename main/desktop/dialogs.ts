import { dirname, resolve } from 'node:path';
import { app, type BrowserWindow, dialog, type OpenDialogOptions } from 'electron';
import type { DialogOptions } from '../../preload/bridge.ts';
import { recentFiles } from './recent-files.ts';

let lastFolder: string | undefined;

/** A dialog starts where the last one ended. */
const placed = (options: DialogOptions): DialogOptions => ({
  ...options,
  defaultPath: resolve(lastFolder ?? app.getPath('documents'), options.defaultPath ?? ''),
});

function chosen(path: string): string {
  lastFolder = dirname(path);
  recentFiles.add(path);
  return path;
}

export async function askToOpen(
  window: BrowserWindow,
  properties: OpenDialogOptions['properties'],
  options: DialogOptions = {},
): Promise<string[]> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, { ...placed(options), properties });
  return canceled ? [] : filePaths.map(chosen);
}

export async function askToSave(window: BrowserWindow, options: DialogOptions = {}): Promise<string | undefined> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    ...placed(options),
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  return canceled ? undefined : chosen(filePath);
}

export async function confirmQuit(window: BrowserWindow): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: 'Trapseal is still working. Stop and quit?',
    detail: 'The work under way will be cancelled. All that is already saved is kept.',
    buttons: ['Keep working', 'Stop and quit'],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}
