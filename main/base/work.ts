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
