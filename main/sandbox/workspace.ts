import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { TrapsealError } from '../base/errors.ts';
import { makeScratch, type Scratch } from '../base/scratch.ts';
import { isWithin } from './paths.ts';

/** Only Linux offers every user a file system in memory. */
export const MEMORY_FOLDER = process.platform === 'linux' && existsSync('/dev/shm') ? '/dev/shm' : tmpdir();

export const makeMemoryScratch = (): Scratch => makeScratch(realpathSync(MEMORY_FOLDER));

/** A container's is often small, and "the disk is full" would send its keeper to the wrong place. */
export const blameMemoryFolder = (error: unknown): unknown =>
  (error as NodeJS.ErrnoException).code === 'ENOSPC'
    ? new TrapsealError('io', `${MEMORY_FOLDER} is full.`, 'Free some space there, or give a container more of it.')
    : error;

/** A folder in memory that outlives the processes that work in it. Once one has, trust no link in it. */
export type Workspace = Scratch;

export interface WorkspaceFile {
  path: string;
  content: string | Uint8Array;
  executable?: boolean;
}

export function makeWorkspace(files: Iterable<WorkspaceFile> = []): Workspace {
  const scratch = makeMemoryScratch();
  // One level down, so that a program that opens up its permissions still shows other users nothing.
  const root = join(scratch.path, 'work');
  try {
    mkdirSync(root);
    for (const { path, content, executable } of files) {
      const file = resolve(root, path);
      if (!isWithin(file, root)) throw new TrapsealError('bad-input', 'A file of a task lies outside its folder.');
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content, { mode: executable ? 0o755 : 0o644 });
    }
  } catch (error) {
    scratch.remove();
    if (error instanceof TrapsealError) throw error;
    // The system's message would quote a sealed file name.
    throw new TrapsealError('io', `The files of a task cannot be laid out (${(error as NodeJS.ErrnoException).code}).`);
  }
  return { path: root, remove: scratch.remove };
}
