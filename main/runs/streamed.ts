import { lineBatches } from '../base/bytes.ts';
import { isRecord, tryJson } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import type { Sandbox } from '../sandbox/index.ts';
import type { Evidence } from '../traps/evidence.ts';

const GATHER_MS = 2;

/** One process that answers many requests, a line each. When it fails, so does all that it had been asked. */
export class StreamedProcess {
  alive = true;
  readonly finished: Promise<void>;
  readonly #process: ReturnType<Sandbox['start']>;
  readonly #waiting = new Map<string, (evidence: Evidence) => void>();
  /** Counts from the last reply, since a design may work through its queue one by one. */
  readonly #silence: NodeJS.Timeout;
  readonly #unsent: string[] = [];
  readonly #gathered: (() => void)[] = [];
  #gathering: NodeJS.Timeout | undefined;
  #heeded: AbortSignal;
  #failure: Evidence['failure'];

  constructor(sandbox: Sandbox, timeoutMs: number, signal: AbortSignal) {
    this.#process = sandbox.start({ signal });
    this.#heeded = signal;
    this.#process.stdin.on('error', () => {});
    this.#silence = setTimeout(() => this.#waiting.size > 0 && this.stop('timeout'), timeoutMs);
    this.finished = this.#listen();
  }

  ask(id: string, line: string, signal: AbortSignal): Promise<Evidence> {
    if (signal !== this.#heeded) signal.addEventListener('abort', () => this.stop(), { once: true });
    this.#heeded = signal;
    if (this.#waiting.size === 0) this.#silence.refresh();
    // Requests that come together go out in one write.
    if (this.#unsent.push(line) === 1)
      process.nextTick(() => this.#process.stdin.write(this.#unsent.splice(0).join('')));
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  stop(failure?: Evidence['failure']): void {
    this.alive = false;
    this.#failure ??= failure;
    this.#process.kill();
  }

  #passOn(): void {
    clearTimeout(this.#gathering);
    this.#gathering = undefined;
    for (const pass of this.#gathered.splice(0)) pass();
  }

  async #readReplies(): Promise<void> {
    let noise = 0;
    for await (const lines of lineBatches(this.#process.stdout, LIMITS.replyBytes, 'A reply')) {
      for (const line of lines) {
        const reply = line.toString();
        const json = reply.trimStart().startsWith('{') ? tryJson(reply) : undefined;
        const id = isRecord(json) ? String(json.id) : '';
        const resolve = this.#waiting.get(id);
        noise = resolve ? 0 : noise + line.length + 1;
        if (noise > LIMITS.replyBytes) return this.stop('flood');
        if (!resolve) continue;
        this.#waiting.delete(id);
        this.#silence.refresh();
        this.#gathered.push(() => resolve({ reply }));
      }
      // Replies that are passed on together are stored together, at a fraction of the cost.
      if (this.#gathered.length >= this.#waiting.size) this.#passOn();
      else this.#gathering ??= setTimeout(() => this.#passOn(), GATHER_MS);
    }
  }

  async #listen(): Promise<void> {
    const ended = this.#process.ended.catch(() => ({ code: null, stderr: '' }));
    await this.#readReplies().catch(() => this.stop('flood'));
    this.alive = false;
    this.#passOn();
    const { code, stderr } = await ended;
    clearTimeout(this.#silence);
    const failure = this.#failure ?? (code === 0 ? 'empty' : 'crash');
    for (const resolve of this.#waiting.values()) resolve({ failure, stderr });
  }
}
