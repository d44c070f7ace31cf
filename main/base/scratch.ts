import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A private folder that does not outlive this process. */
export interface Scratch {
  path: string;
  remove(): void;
}

const SCRATCH_NAME = /^\.trapseal-(\d+)-[0-9a-f]{12}$/;

/** A design may leave folders that are locked, or too deep for Node, to make its files stay. */
const FORCE_REMOVAL = '{ chmod -R u+rwx -- "$0"; rm -rf -- "$0"; }';
const SHELL_ENV = { PATH: '/usr/bin:/bin' };

export function removeTree(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  } catch (error) {
    if (spawnSync('/bin/sh', ['-c', FORCE_REMOVAL, path], { env: SHELL_ENV, stdio: 'ignore' }).status !== 0)
      throw error;
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes the scratch folders in `parent` whose process is gone, as after a power cut. */
function sweepScratch(parent: string = tmpdir()): void {
  for (const name of readdirSync(parent)) {
    const pid = SCRATCH_NAME.exec(name)?.[1];
    if (!pid || isAlive(Number(pid))) continue;
    try {
      removeTree(join(parent, name));
    } catch {
      // Another user's, in a shared temp folder.
    }
  }
}

/** A killed process cannot clean up, so a shell waits for our end of a pipe to close and does it for us. */
function startJanitor(path: string): () => void {
  if (process.platform === 'win32') return () => {};
  const janitor = spawn('/bin/sh', ['-c', `read -r done || ${FORCE_REMOVAL}`, path], {
    stdio: ['pipe', 'ignore', 'ignore'],
    env: SHELL_ENV,
    detached: true,
  });
  janitor.on('error', () => {}).unref();
  janitor.stdin.on('error', () => {});
  return () => janitor.stdin.end('\n');
}

export function makeScratch(parent: string = tmpdir()): Scratch {
  sweepScratch(parent);
  const path = join(parent, `.trapseal-${process.pid}-${randomBytes(6).toString('hex')}`);
  const dismiss = startJanitor(path);
  try {
    mkdirSync(path, { mode: 0o700 });
  } catch (error) {
    dismiss();
    throw error;
  }
  return {
    path,
    remove() {
      removeTree(path);
      dismiss();
    },
  };
}

export async function withScratch<T>(use: (path: string) => Promise<T>, parent?: string): Promise<T> {
  const scratch = makeScratch(parent);
  try {
    return await use(scratch.path);
  } finally {
    scratch.remove();
  }
}
