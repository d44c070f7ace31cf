import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { preferences, savePreferences } from './preferences.ts';

const KEPT = 12;

export const EXTENSIONS = [
  'trapset',
  'trapsub',
  'scorecard',
  'trapbar',
  'traprecord',
  'trapshare',
  'trapreveal',
  'trapid',
  'trapbackup',
];

export const recentFiles = {
  list: (): string[] => preferences().recentFiles.filter((path) => existsSync(path)),

  /** Only Trapseal's own files are noted: the place of a plain-text source would help someone find it. */
  add(path: string): void {
    if (!EXTENSIONS.includes(extname(path).slice(1).toLowerCase())) return;
    savePreferences({ recentFiles: [...new Set([path, ...preferences().recentFiles])].slice(0, KEPT) });
  },

  clear: (): void => savePreferences({ recentFiles: [] }),
};
