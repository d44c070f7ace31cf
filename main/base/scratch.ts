import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readdirSync, readlinkSync, rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { hostname, tmpdir, uptime } from 'node:os';
import { join, resolve } from 'node:path';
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
const forceRemoval = (path: string) => `chmod -R u+rwx -- ${path}; rm -rf -- ${path}`;
const SHELL_ENV = { PATH: '/usr/bin:/bin' };

export function removeTree(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  } catch (error) {
    if (spawnSync('/bin/sh', ['-c', forceRemoval('"$0"'), path], { env: SHELL_ENV, stdio: 'ignore' }).status !== 0)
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

/** Keeps the folders that a line starting with + names, until one starting with - does. Removes those left at the end. */
const JANITOR = `while IFS= read -r line; do
  for kept do shift; [ "$kept" = "\${line#-}" ] || set -- "$@" "$kept"; done
  case $line in +*) set -- "$@" "\${line#+}";; esac
done
for kept do path=$(printf %b "$kept"); ${forceRemoval('"$path"')}; done`;

let janitor: Socket | undefined;

/** A killed process cannot clean up, so a shell waits for our end of a pipe to close and does it for us. */
function tellJanitor(sign: '+' | '-', path: string): void {
  if (process.platform === 'win32') return;
  if (!janitor?.writable) {
    const shell = spawn('/bin/sh', ['-c', JANITOR], {
      cwd: '/',
      stdio: ['pipe', 'ignore', 'ignore'],
      env: SHELL_ENV,
      detached: true,
    });
    shell.on('error', () => {}).unref();
    janitor = (shell.stdin as Socket | undefined)?.on('error', () => {}).unref();
  }
  janitor?.write(`${sign}${path.replaceAll('\\', '\\\\').replaceAll('\n', '\\n')}\n`);
}

export function makeScratch(parent: string = tmpdir()): Scratch {
  sweepScratch(parent);
  const path = resolve(parent, scratchName(process.pid));
  tellJanitor('+', path);
  mkdirSync(path, { mode: 0o700 });
  return {
    path,
    remove() {
      removeTree(path);
      tellJanitor('-', path);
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
