import { type BrowserWindow, clipboard, ipcMain, shell } from 'electron';
import * as z from 'zod/mini';
import type { Requests } from '../../preload/bridge.ts';
import type { Core } from './core.ts';
import { askToOpen, askToSave } from './dialogs.ts';
import { ORIGIN } from './hardening.ts';
import { preferences, savePreferences, settingsSchema } from './preferences.ts';
import { recentFiles } from './recent-files.ts';

const callId = z.union([z.string(), z.number()]);
const nothing = z.tuple([]);
const text = z.tuple([z.string()]);
const dialogOptions = z.tuple([
  z.optional(
    z.object({
      title: z.optional(z.string()),
      defaultPath: z.optional(z.string()),
      filters: z.optional(z.array(z.object({ name: z.string(), extensions: z.array(z.string()) }))),
    }),
  ),
]);

/** Answers the bridge. An operation's own input is checked by its schema, in the worker. */
export function answerRequests(window: BrowserWindow, core: Core): void {
  function answer<Args extends unknown[]>(
    name: keyof Requests | 'dropped',
    schema: z.ZodMiniType<Args>,
    handler: (...args: Args) => unknown,
  ): void {
    ipcMain.handle(name, ({ senderFrame }, ...args) => {
      const isOurPage = senderFrame === window.webContents.mainFrame && senderFrame.origin === ORIGIN;
      if (!isOurPage) throw new Error(`Refused ${name}: it did not come from the window.`);
      const parsed = schema.safeParse(args);
      if (!parsed.success) throw new Error(`Refused ${name}: its arguments are not valid.`);
      return handler(...parsed.data);
    });
  }

  answer('call', z.tuple([callId, z.string(), z.unknown()]), (id, name, input) => core.call(id, name, input));
  answer('cancel', z.tuple([callId]), (id) => core.cancel(id));
  answer('lock', nothing, () => core.lock());
  answer('switchVault', text, (vault) => {
    savePreferences({ vault });
    return core.switchVault(vault);
  });
  answer('settings', z.tuple([z.optional(settingsSchema)]), (change?) => {
    if (change) savePreferences(change);
    return settingsSchema.parse(preferences());
  });
  answer('chooseFile', dialogOptions, async (options?) => (await askToOpen(window, ['openFile'], options))[0]);
  answer('chooseFiles', dialogOptions, (options?) => askToOpen(window, ['openFile', 'multiSelections'], options));
  answer(
    'chooseFolder',
    dialogOptions,
    async (options?) => (await askToOpen(window, ['openDirectory', 'createDirectory'], options))[0],
  );
  answer('chooseSavePath', dialogOptions, (options?) => askToSave(window, options));
  answer('showInFolder', text, (path) => shell.showItemInFolder(path));
  answer('copy', text, (copied) => clipboard.writeText(copied));
  answer('recentFiles', nothing, () => recentFiles.list());
  answer('dropped', text, (path) => recentFiles.add(path));
}
