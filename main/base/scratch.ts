import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readdirSync, readlinkSync, rmSync } from 'node:fs';
import { hostname, tmpdir, uptime } from 'node:os';
import { join } from 'node:path';
import { sha256 } from './bytes.ts';

/** A private folder that does not outlive this process. */
export interface Scratch {
  path: string;
  remove(): void;
}

const SCRATCH_NAME = /^\.trapseal-(\d+)-([0-9a-f]{8})-[0-9a-f]{12}$/;
const PID_NAMESPACE = '/proc/self/ns/pid';
/** Where this process's id means something. A container or another computer may share a folder with it. */
const PID_SCOPE = sha256(hostname() + (existsSync(PID_NAMESPACE) ? readlinkSync(PID_NAMESPACE) : '')).slice(0, 8);

export const scratchName = (pid: number): string => `.trapseal-${pid}-${PID_SCOPE}-${randomBytes(6).toString('hex')}`;
export const isScratchName = (name: string): boolean => SCRATCH_NAME.test(name);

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
function sweepScratch(parent: string): void {
  for (const name of readdirSync(parent)) {
    const [, pid, scope] = SCRATCH_NAME.exec(name) ?? [];
    if (!pid) continue;
    const path = join(parent, name);
    try {
      const booted = Date.now() - uptime() * 1000;
      if (scope === PID_SCOPE ? !isAlive(Number(pid)) : lstatSync(path).mtimeMs < booted) removeTree(path);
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
  const path = join(parent, scratchName(process.pid));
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
