import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

function packageRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) || dirname(folder) === folder ? folder : packageRoot(dirname(folder));
}

/** A file that ships with Trapseal. Other programs must be able to read it, so it lies outside the app's archive. */
export const bundledPath = (...parts: string[]): string =>
  join(packageRoot(import.meta.dirname).replace(/app\.asar$/, 'app.asar.unpacked'), ...parts);
