import { type ChildProcess, execFile, type IOType, spawn } from 'node:child_process';
import type { Allowance } from './spec.ts';

/** The first process of a tree. */
export interface Leader {
  /** Its exit code, or null if it was killed. Rejects if it could not be started. */
  exited: Promise<number | null>;
  /** Ends it and its process group. Does nothing once it has been released or, lacking that, has ended. */
  kill(): void;
  /** Says that all of the tree is gone, so that its group can serve another. */
  release?(): void;
  /** Absent where Trapseal is not its parent. */
  child?: ChildProcess;
}

export interface Invocation {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
}

export type Stdio = (number | IOType | 'ipc')[];

/** A line of shell. When Trapseal's end of descriptor 3 closes, even by kill -9, it kills the process group. */
export const WATCHER = '(read -r _ <&3; kill -9 0) >/dev/null 2>&1 4>&- 5>&- 6>&- &';

/** A line of shell. */
export const limitsOf = ({ scratchBytes, memoryBytes }: Allowance): string =>
  `{ ulimit -c 0; ulimit -f ${Math.ceil(scratchBytes / 512)}; ulimit -d ${Math.ceil(memoryBytes / 1024)}; } 2>/dev/null`;

/** Runs lines of shell, to which `command` is "$@". */
export const underShell = (lines: string[], command: string[]): string[] => [
  '/bin/sh',
  '-c',
  lines.join('\n'),
  'trapseal',
  ...command,
];

function killGroup({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (process.platform === 'win32') return void execFile('taskkill', ['/pid', `${pid}`, '/t', '/f'], () => {});
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // All of it has ended already.
  }
}

/** Starts a child in a process group of its own, which ends with it. */
export function spawnLeader({ argv: [file = '', ...args], cwd, env }: Invocation, stdio: Stdio) {
  const child = spawn(file, args, { cwd, env, stdio, detached: process.platform !== 'win32', windowsHide: true });
  let alive = true;
  const kill = () => void (alive && killGroup(child));
  const exited = new Promise<number | null>((resolve, reject) => child.once('exit', resolve).on('error', reject));
  return {
    child,
    kill,
    exited: exited.finally(() => {
      kill();
      alive = false;
    }),
  } satisfies Leader;
}
