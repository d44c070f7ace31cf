import { parentPort, workerData } from 'node:worker_threads';
import type { Result } from '../../preload/bridge.ts';
import { defaultVaultDir } from '../../store/database.ts';
import { TrapsealError, toFailure } from '../base/errors.ts';
import type { Progress } from '../base/work.ts';
import * as operations from '../operations/index.ts';
import type { Operation } from '../operations/operation.ts';
import { Session } from '../operations/session.ts';

export type ToWorker =
  { type: 'call'; id: number; name: string; input: unknown } | { type: 'cancel'; id: number } | { type: 'end' };

export type FromWorker =
  | { type: 'progress'; id: number; progress: Progress }
  | { type: 'result'; id: number; result: Result<unknown>; unlocked: boolean };

const PROGRESS_INTERVAL_MS = 50;

const session = new Session(workerData ?? defaultVaultDir());
const byName = new Map<string, Operation>(Object.entries(operations));
const running = new Map<number, AbortController>();

const post = (message: FromWorker) => parentPort?.postMessage(message);

/** An update that comes too soon waits its turn: it may be the last for a long time. */
function throttledProgress(id: number): (progress: Progress) => void {
  let due = 0;
  let latest: Progress | undefined;
  let waiting: NodeJS.Timeout | undefined;
  function send() {
    clearTimeout(waiting);
    waiting = undefined;
    due = performance.now() + PROGRESS_INTERVAL_MS;
    if (latest) post({ type: 'progress', id, progress: latest });
  }
  return (progress) => {
    const isNewStep = progress.step !== latest?.step;
    latest = progress;
    if (isNewStep || performance.now() >= due) send();
    else waiting ??= setTimeout(send, PROGRESS_INTERVAL_MS);
  };
}

async function call(id: number, name: string, input: unknown): Promise<void> {
  const stop = new AbortController();
  const reply = (result: Result<unknown>) => post({ type: 'result', id, result, unlocked: session.unlocked });
  running.set(id, stop);
  try {
    const operation = byName.get(name);
    if (!operation) throw new TrapsealError('usage', 'There is no such operation.');
    const context = { session, signal: stop.signal, progress: throttledProgress(id) };
    reply({ ok: true, value: await operation.call(input as never, context) });
  } catch (error) {
    reply({ ok: false, failure: toFailure(error) });
  } finally {
    running.delete(id);
  }
}

parentPort?.on('message', (message: ToWorker) => {
  if (message.type === 'call') void call(message.id, message.name, message.input);
  if (message.type === 'cancel') running.get(message.id)?.abort();
  if (message.type === 'end') {
    session.lock();
    // In a worker this ends the thread alone, and runs the exit handlers with which libraries clean up.
    process.exit();
  }
});
