import { chmod, copyFile, lstat, mkdir, readdir, realpath, symlink } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { LIMITS } from '../../base/limits.ts';
import { isWithin, isWithinAny, SYSTEM_FOLDERS } from '../../sandbox/paths.ts';
import { ALLOWANCE } from '../../sandbox/spec.ts';

/**
 * Copies what a design left for its oracle, and says whether it could. A link could point at the oracle's own files,
 * and a pipe would hang it, so only plain files come along, and links that end inside the work or in the system.
 */
export async function copyWork(work: string, copy: string): Promise<boolean> {
  let [bytes, entries] = [0, 0];

  async function copyLink(folder: string, name: string, to: string): Promise<void> {
    const target = await realpath(join(folder, name)).catch(() => undefined);
    if (target === undefined) return;
    if (isWithin(target, work)) await symlink(relative(folder, target) || '.', to);
    else if (isWithinAny(target, SYSTEM_FOLDERS)) await symlink(target, to);
  }

  async function copyEntry(folder: string, name: string, to: string): Promise<void> {
    const from = join(folder, name);
    const found = await lstat(from);
    bytes += found.size;
    if (bytes > ALLOWANCE.scratchBytes || ++entries > LIMITS.submissionFiles) throw new RangeError();
    if (found.isSymbolicLink()) return copyLink(folder, name, to);
    // Work that is locked away would otherwise be void, and never fail.
    if (found.isFile()) return chmod(from, found.mode | 0o400).then(() => copyFile(from, to));
    if (!found.isDirectory()) return;
    await chmod(from, found.mode | 0o700);
    await mkdir(to);
    for (const inner of await readdir(from)) await copyEntry(from, inner, join(to, inner));
  }

  return copyEntry(work, '.', copy).then(
    () => true,
    () => false,
  );
}
