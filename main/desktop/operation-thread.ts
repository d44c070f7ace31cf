import { Worker } from 'node:worker_threads';
import type { Result } from '../../preload/bridge.ts';
import type { Failure } from '../base/errors.ts';
import type { Progress, Work } from '../base/work.ts';
import type { FromWorker, ToWorker } from './worker.ts';

/** How long cancelled work may take to store what it has and stop its designs. */
const WIND_DOWN_MS = 10_000;

const STOPPED: Failure = {
  code: 'internal',
  message: 'The work stopped unexpectedly, and the vault was locked.',
  hint: 'Unlock it and try again. What was saved is safe.',
};

interface Pending {
  progress(update: Progress): void;
  settle(result: Result<unknown>): void;
}

/** One worker thread. Only it ever holds the vault's keys, so they end with it. */
export class OperationThread {
  readonly ended: Promise<void>;
  unlocked = false;
  readonly #worker: Worker;
  readonly #pending = new Map<number, Pending>();
  #lastId = 0;
  #ending = false;

  constructor(vault: string | undefined) {
    this.#worker = new Worker(new URL(/* @vite-ignore */ 'worker.js', import.meta.url), {
      workerData: vault,
      // A design's pipes are closed as sockets. Node would not notice, and on exit close whatever had their numbers next.
      trackUnmanagedFds: false,
    });
    this.#worker.on('message', (message: FromWorker) => this.#receive(message));
    // An uncaught error may quote sealed text, so it is not logged. The exit that follows is reported.
    this.#worker.on('error', () => {});
    this.ended = new Promise((resolve) =>
      this.#worker.once('exit', () => {
        for (const { settle } of this.#pending.values()) settle({ ok: false, failure: STOPPED });
        this.#pending.clear();
        resolve();
      }),
    );
  }

  call(name: string, input: unknown, { signal, progress }: Work): Promise<Result<unknown>> {
    const id = ++this.#lastId;
    signal.addEventListener('abort', () => this.#post({ type: 'cancel', id }));
    return new Promise((settle) => {
      this.#post({ type: 'call', id, name, input });
      this.#pending.set(id, { progress, settle });
    });
  }

  /** Ends the thread once its calls have finished. */
  finish(): Promise<void> {
    this.#ending = true;
    if (this.#pending.size === 0) this.#post({ type: 'end' });
    return this.ended;
  }

  /** Cancels its calls and ends the thread, by force if they do not wind down. */
  stop(): Promise<void> {
    for (const id of this.#pending.keys()) this.#post({ type: 'cancel', id });
    const deadline = setTimeout(() => void this.#worker.terminate(), WIND_DOWN_MS);
    return this.finish().finally(() => clearTimeout(deadline));
  }

  #post(message: ToWorker): void {
    this.#worker.postMessage(message);
  }

  #receive(message: FromWorker): void {
    const pending = this.#pending.get(message.id);
    if (message.type === 'progress') {
      pending?.progress(message.progress);
      return;
    }
    this.unlocked = message.unlocked;
    this.#pending.delete(message.id);
    pending?.settle(message.result);
    if (this.#ending) void this.finish();
  }
}
