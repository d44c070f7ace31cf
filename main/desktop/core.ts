import { EventEmitter } from 'node:events';
import type { CallId, Result } from '../../preload/bridge.ts';
import type { Progress } from '../base/work.ts';
import { OperationThread } from './operation-thread.ts';

/** Quicker calls, such as a save or a page of a list, are not worth a question before quitting. */
const LONG_WORK_MS = 1000;

const LOCKED: Result<never> = { ok: false, failure: { code: 'cancelled', message: 'The vault was locked.' } };

interface Call {
  id: CallId;
  stop: AbortController;
  started: number;
}

/** The operations, as the window reaches them. The first call starts a thread, and each lock ends it. */
export class Core extends EventEmitter<{ progress: [CallId, Progress]; locked: [] }> {
  /** The current thread, and those from before a lock that are still winding down. */
  readonly #threads = new Set<OperationThread>();
  readonly #calls = new Set<Call>();
  #current: OperationThread | undefined;
  #vault: string | undefined;

  /** With no folder, it works on the usual vault. */
  constructor(vault?: string) {
    super();
    this.#vault = vault;
  }

  get unlocked(): boolean {
    return this.#current?.unlocked ?? false;
  }

  get busy(): boolean {
    return this.#calls.size > 0;
  }

  get hasLongWork(): boolean {
    return [...this.#calls].some(({ started }) => performance.now() - started > LONG_WORK_MS);
  }

  async call(id: CallId, name: string, input: unknown): Promise<Result<unknown>> {
    this.#current ??= this.#start();
    const thread = this.#current;
    const call = { id, stop: new AbortController(), started: performance.now() };
    const progress = (update: Progress) => thread === this.#current && this.emit('progress', id, update);
    this.#calls.add(call);
    const result = await thread
      .call(name, input, { signal: call.stop.signal, progress })
      .finally(() => this.#calls.delete(call));
    // Nothing that was read before a lock may reach the window after it.
    return thread === this.#current ? result : LOCKED;
  }

  cancel(id: CallId): void {
    for (const call of this.#calls) if (call.id === id) call.stop.abort();
  }

  /** Cancels all work. Resolves when no thread holds a key any more. */
  async lock(): Promise<void> {
    this.#shutOut();
    await Promise.all([...this.#threads].map((thread) => thread.stop()));
  }

  switchVault(vault: string): Promise<void> {
    this.#vault = vault;
    return this.lock();
  }

  /** Locks the window at once, but lets work that is under way finish: a run must outlast the screen saver. */
  lockUnattended(): void {
    if (!this.unlocked) return;
    void this.#current?.finish();
    this.#shutOut();
  }

  #shutOut(): void {
    this.#current = undefined;
    this.emit('locked');
  }

  #start(): OperationThread {
    const thread = new OperationThread(this.#vault);
    this.#threads.add(thread);
    void thread.ended.then(() => {
      this.#threads.delete(thread);
      if (thread !== this.#current) return;
      // It crashed. One that held no keys changes nothing for the window, which must not be made to ask again.
      if (thread.unlocked) this.#shutOut();
      else this.#current = undefined;
    });
    return thread;
  }
}
