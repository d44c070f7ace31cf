import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import { LIMITS } from '../base/limits.ts';
import type { Place } from './connector.ts';

export interface Program {
  argv: string[];
  env?: NodeJS.ProcessEnv;
}

export interface Ending {
  /** The exit code, or what happened instead. */
  exit: number | 'killed' | 'unstarted' | 'timeout';
  stderr: string;
}

export interface Child {
  process: ChildProcessWithoutNullStreams;
  ended: Promise<Ending>;
  kill(): void;
}

/** How long the output of a program that has exited may stay open, as when it leaves a helper running. */
const DRAIN_MS = 100;

function collect(stream: Readable): () => string {
  let text = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    if (text.length < LIMITS.replyBytes) text += chunk;
  });
  return () => text;
}

/** A gate is the user's own program, so it runs with their rights and environment, less the vault's passphrase. */
export function startChild({ argv: [command = '', ...args], env }: Program, { folder, signal }: Place): Child {
  signal.throwIfAborted();
  const child = spawn(command, args, {
    cwd: folder,
    env: {
      ...process.env,
      TRAPSEAL_PASSPHRASE: undefined,
      PWD: folder,
      CLAUDE_PROJECT_DIR: folder,
      CLAUDE_PLUGIN_ROOT: folder,
      ...env,
    },
    detached: process.platform !== 'win32',
  });
  const stderr = collect(child.stderr);
  child.stdin.on('error', () => {});

  const kill = () => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      child.kill('SIGKILL');
    }
  };
  signal.addEventListener('abort', kill);

  let drain: NodeJS.Timeout | undefined;
  const ended = new Promise<Ending['exit']>((resolve) => {
    child.on('error', () => resolve('unstarted'));
    child.on('close', (code) => resolve(code ?? 'killed'));
    child.on('exit', (code) => {
      drain = setTimeout(() => setImmediate(resolve, code ?? 'killed'), DRAIN_MS);
    });
  }).then((exit) => {
    clearTimeout(drain);
    signal.removeEventListener('abort', kill);
    for (const stream of child.stdio) stream?.destroy();
    return { exit, stderr: stderr() };
  });
  return { process: child, ended, kill };
}

/** Runs a program on one JSON value. Its input is held back until `release`, and its time counts from then. */
export async function runChild(
  program: Program,
  place: Place,
  input: object,
  timeoutMs: number,
  release?: Promise<unknown>,
): Promise<Ending & { stdout: string }> {
  const text = `${JSON.stringify(input)}\n`;
  const child = startChild(program, place);
  const stdout = collect(child.process.stdout);
  await release;
  child.process.stdin.end(text);
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    child.kill();
  }, timeoutMs);
  const { exit, stderr } = await child.ended;
  clearTimeout(timer);
  place.signal.throwIfAborted();
  return { exit: late ? 'timeout' : exit, stderr, stdout: stdout() };
}

const ENDINGS = { killed: 'was killed', unstarted: 'could not start', timeout: 'ran out of time' };

/** "exited with 1 (TypeError: …)", with the line of stderr that most likely names the cause. */
export function describeEnding({ exit, stderr }: Ending): string {
  const lines = stderr.split('\n').filter((line) => line.trim());
  const cause = (lines.findLast((line) => /^\S*(error|exception)\b/i.test(line)) ?? lines.at(-1))?.trim().slice(0, 160);
  return `${typeof exit === 'number' ? `exited with ${exit}` : ENDINGS[exit]}${cause ? ` (${cause})` : ''}`;
}
