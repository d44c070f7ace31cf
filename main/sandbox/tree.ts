import { PassThrough, type Readable, type Writable } from 'node:stream';
import type { Leader } from './leader.ts';
import type { Ended, Running } from './spec.ts';
import type { Channel, Channels } from './stdio.ts';

const STDERR_BYTES = 8000;
const WATCH_EVERY_MS = 100;
/** How long output is awaited after the end, where a process that is left may hold it open. */
const STRAGGLER_MS = 250;

/** How to start one process tree. */
export interface Launch {
  /** Starts it on these standard streams. Any more that it needs come from `channels`. */
  lead(standard: Channel[], channels: Channels): Leader;
  /** Nothing can leave the tree, so the end of its output shows that all of it is gone. */
  airtight?: boolean;
  /** Names the limit that the tree has passed, if any. */
  excess(): string | undefined;
  cleanUp?(): void;
}

function keepTail(stream: Readable): () => string {
  let tail = Buffer.alloc(0);
  stream.on('data', (chunk: Buffer) => {
    tail = Buffer.concat([tail, chunk]).subarray(-STDERR_BYTES);
  });
  return () => tail.toString();
}

const closed = (stream: Readable) => new Promise((resolve) => stream.on('error', () => {}).once('close', resolve));

/** Leaves nothing open if it fails, as it does when descriptors or memory run out. */
function lead(launch: Launch, channels: Channels, input?: string) {
  let toChild: Channel | undefined;
  let out: Channel | undefined;
  let err: Channel | undefined;
  try {
    toChild = input === undefined ? channels.pipe('to-child') : channels.holding(input);
    out = channels.pipe('from-child');
    err = channels.pipe('from-child');
    return { toChild, out, err, ...launch.lead([toChild, out, err], channels) };
  } catch (error) {
    for (const channel of [toChild, out, err]) channel?.ours?.destroy();
    channels.close();
    launch.cleanUp?.();
    throw error;
  }
}

/** Starts a tree, with `input` as all of its stdin if that is given. */
export function startTree(launch: Launch, channels: Channels, input?: string): Running {
  const { toChild, out, err, child, exited, kill, release } = lead(launch, channels, input);
  const stdin: Writable = toChild.ours ?? child?.stdin ?? new PassThrough();
  const output = out.ours ?? (child?.stdout as Readable);
  const errors = err.ours ?? (child?.stderr as Readable);
  stdin.on('error', () => {});
  if (input !== undefined && toChild.theirs === 'pipe') stdin.end(input);
  const stdout = output.pipe(new PassThrough(), { end: false });
  const stderr = keepTail(errors);
  const drained = Promise.all([closed(output), closed(errors)]);

  let note = '';
  const watch = setInterval(() => {
    const excess = launch.excess();
    if (!excess) return;
    note = `\nTrapseal stopped it: ${excess}.\n`;
    kill();
  }, WATCH_EVERY_MS);
  const noteFailure = (error: NodeJS.ErrnoException) => {
    note = `The program could not be started (${error.code}).\n`;
    return null;
  };

  const ended = exited.catch(noteFailure).then(async (code): Promise<Ended> => {
    clearInterval(watch);
    channels.close();
    // What is still in the pipe is read now, whether or not anyone is reading from us.
    output.unpipe(stdout);
    output.on('data', (chunk) => stdout.write(chunk)).resume();
    const hangUp = () => [stdin, output, errors, ...(child?.stdio ?? [])].map((stream) => stream?.destroy());
    // A bubblewrap that dies while it sets up leaves a child that would wait for it for ever.
    const straggler = setTimeout(() => setImmediate(launch.airtight ? kill : hangUp), STRAGGLER_MS);
    await drained;
    clearTimeout(straggler);
    release?.();
    hangUp();
    stdout.end();
    launch.cleanUp?.();
    return { code: note ? null : code, stderr: stderr() + note };
  });
  return { stdin, stdout, ended, kill };
}
