import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { closeSync } from 'node:fs';
import { PassThrough, type Readable, type Writable } from 'node:stream';
import type { Allowance, Ended, Running } from './spec.ts';
import type { Channel, Channels } from './stdio.ts';

const STDERR_BYTES = 8000;
const WATCH_EVERY_MS = 100;
/** How long output is awaited after the end, where a process that left the group may hold it open. */
const STRAGGLER_MS = 250;

/** How to start one process tree. */
export interface Launch {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  /** File descriptors from 4 on. Numbers are closed once the child has them. */
  extra?: (number | 'pipe' | 'ipc')[];
  /** Nothing can leave the tree, so the end of its output shows that all of it is gone. */
  airtight?: boolean;
  started?(child: ChildProcess): void;
  /** Names the limit that the tree has passed, if any. */
  excess(): string | undefined;
  cleanUp(): void;
}

/**
 * Puts a shell before `command` that sets its limits and leaves a watcher on descriptor 3. When Trapseal's end of that
 * closes, even by kill -9, the watcher kills the process group. `first` are more lines for that shell.
 */
export function supervised(command: string[], { scratchBytes, memoryBytes }: Allowance, first: string[]): string[] {
  if (process.platform === 'win32') return command;
  const script = [
    '( (read -r _ <&3; kill -9 0) >/dev/null 2>&1 4>&- 5>&- 6>&- & )',
    ...first,
    `{ ulimit -c 0; ulimit -f ${Math.ceil(scratchBytes / 512)}; ulimit -d ${Math.ceil(memoryBytes / 1024)}; } 2>/dev/null`,
    'exec "$@" 3<&-',
  ];
  return ['/bin/sh', '-c', script.join('\n'), 'trapseal', ...command];
}

function killGroup({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (process.platform === 'win32') return void execFile('taskkill', ['/pid', `${pid}`, '/t', '/f'], () => {});
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // All of it has ended already.
  }
}

function keepTail(stream: Readable): () => string {
  let tail = Buffer.alloc(0);
  stream.on('data', (chunk: Buffer) => {
    tail = Buffer.concat([tail, chunk]).subarray(-STDERR_BYTES);
  });
  return () => tail.toString();
}

const closed = (stream: Readable) => new Promise((resolve) => stream.on('error', () => {}).once('close', resolve));

function spawnGroup({ argv: [file = '', ...args], cwd, env, extra = [] }: Launch, standard: Channel[]): ChildProcess {
  const stdio = [...standard.map(({ theirs }) => theirs), 'pipe' as const, ...extra];
  try {
    return spawn(file, args, { cwd, env, stdio, detached: process.platform !== 'win32', windowsHide: true });
  } finally {
    for (const fd of stdio) if (typeof fd === 'number') closeSync(fd);
  }
}

/** Starts a tree, with `input` as all of its stdin if that is given. */
export function startTree(launch: Launch, channels: Channels, input?: string): Running {
  const toChild = input === undefined ? channels.pipe('to-child') : channels.holding(input);
  const [out, err] = [channels.pipe('from-child'), channels.pipe('from-child')];
  const child = spawnGroup(launch, [toChild, out, err]);
  const stdin: Writable = toChild.ours ?? child.stdin ?? new PassThrough();
  const output = out.ours ?? (child.stdout as Readable);
  const errors = err.ours ?? (child.stderr as Readable);
  stdin.on('error', () => {});
  if (input !== undefined && toChild.theirs === 'pipe') stdin.end(input);
  const stdout = output.pipe(new PassThrough(), { end: false });
  const stderr = keepTail(errors);
  const drained = Promise.all([closed(output), closed(errors)]);

  let alive = true;
  let note = '';
  const kill = () => void (alive && killGroup(child));
  const watch = setInterval(() => {
    const excess = launch.excess();
    if (!excess) return;
    note = `\nTrapseal stopped it: ${excess}.\n`;
    kill();
  }, WATCH_EVERY_MS);
  const exited = new Promise<number | null>((resolve) => {
    child.once('exit', resolve).on('error', (error: NodeJS.ErrnoException) => {
      note = `The program could not be started (${error.code}).\n`;
      resolve(null);
    });
  });
  launch.started?.(child);

  const ended = exited.then(async (code): Promise<Ended> => {
    kill();
    alive = false;
    clearInterval(watch);
    // What is still in the pipe is read now, whether or not anyone is reading from us.
    output.unpipe(stdout);
    output.on('data', (chunk) => stdout.write(chunk)).resume();
    const hangUp = () => [stdin, output, errors, ...(child.stdio ?? [])].map((stream) => stream?.destroy());
    const straggler = launch.airtight ? undefined : setTimeout(() => setImmediate(hangUp), STRAGGLER_MS);
    await drained;
    clearTimeout(straggler);
    hangUp();
    stdout.end();
    launch.cleanUp();
    return { code: note ? null : code, stderr: stderr() + note };
  });
  return { stdin, stdout, ended, kill };
}
