import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { isWithin } from '../base/paths.ts';

export { isWithin };

/** What every program needs of the operating system. */
export const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'];
export const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin'];

export const isWithinAny = (path: string, folders: string[]): boolean =>
  folders.some((folder) => isWithin(path, folder));

export const realPath = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));

export const realHome = (): string => realPath(homedir());

export const shellWord = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
