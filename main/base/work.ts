import { setImmediate as nextTurn } from 'node:timers/promises';

export interface Progress {
  step: string;
  done?: number;
  total?: number;
  secondsLeft?: number;
}

/** What long work needs from whoever asked for it. */
export interface Work {
  signal: AbortSignal;
  progress(update: Progress): void;
}

export const unwatched: Work = { signal: new AbortController().signal, progress() {} };

/** Reports progress and lets waiting events in, so that a long loop can be cancelled and the window stays alive. */
export async function breathe(work: Work, update: Progress): Promise<void> {
  work.progress(update);
  await nextTurn();
  work.signal.throwIfAborted();
}

/** The longest that sliced work keeps other requests waiting, in milliseconds. */
const SLICE_MS = 8;

/** Takes short steps until there are none left, breathing between slices of them. Says whether it had to. */
export async function inSlices(steps: Iterator<Progress>, work: Work): Promise<boolean> {
  let [rested, paused] = [performance.now(), false];
  for (let step = steps.next(); !step.done; step = steps.next()) {
    if (performance.now() - rested < SLICE_MS) continue;
    await breathe(work, step.value);
    [rested, paused] = [performance.now(), true];
  }
  return paused;
}

/** Takes short steps that only speed later work, in the gaps between requests. The process need not wait for them. */
export function whenIdle(steps: Iterator<unknown>): void {
  setTimeout(() => {
    const began = performance.now();
    while (!steps.next().done) if (performance.now() - began > SLICE_MS / 2) return whenIdle(steps);
  }).unref();
}

/** Passes chunks on, with a breath after each. `total` is their length in bytes, where it is known. */
export async function* paced(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  step: string,
  work: Work,
  total?: number,
): AsyncGenerator<Buffer> {
  let done = 0;
  for await (const chunk of chunks) {
    yield chunk;
    done += chunk.length;
    await breathe(work, { step, done: Math.min(done, total ?? done), total });
  }
}

/** As `Promise.all`, but a failure is passed on only once every task has ended, so that none outlives the call. */
export async function allEnded<const T extends readonly Promise<unknown>[]>(tasks: T) {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}
