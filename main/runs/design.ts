import { randomUUID } from 'node:crypto';
import { TrapsealError } from '../base/errors.ts';
import type { Json } from '../base/json.ts';
import { makeScratch, type Scratch } from '../base/scratch.ts';
import type { Work } from '../base/work.ts';
import { type Grants, type Isolation, NO_GRANTS } from '../sandbox/grants.ts';
import { type Exit, openSandbox, type Sandbox } from '../sandbox/index.ts';
import type { Evidence } from '../traps/evidence.ts';
import type { OracleTerms } from '../traps/oracle-terms.ts';
import { StreamedProcess } from './streamed.ts';
import type { Launch } from './submission-format.ts';

const SETUP_TIMEOUT_MS = 30 * 60_000;

/** All that a design is told. */
export interface Request {
  input?: Json;
  instructions?: string;
  params?: Json;
  /** For a task: its folder, the MCP server that it offers, and on a second attempt the first one's failure and folder. */
  workspace?: string;
  tools?: { command: string; args: string[] };
  feedback?: string;
  previous?: string;
}

/** What whoever runs a design allows it. */
export interface Conditions {
  /** What the oracles of a set's tasks are allowed, beyond a closed sandbox. */
  oracles?: OracleTerms;
  isolation: Isolation;
  grants: Grants;
  setupGrants?: Grants;
  /** Seconds for one item. */
  timeout: number;
  /** The vault's folder, which no grant brings within reach. */
  vault: string;
}

/** The id is random, so it says nothing of the item and is new each time. */
export function requestLine(request: Request): { id: string; line: string } {
  const id = randomUUID();
  return { id, line: `${JSON.stringify({ id, ...request })}\n` };
}

export function evidenceOf({ ending, code, stdout, stderr }: Exit): Evidence {
  if (ending !== 'exited') return { failure: ending, stderr };
  if (code !== 0) return { failure: 'crash', stderr };
  return stdout.trim() === '' ? { failure: 'empty', stderr } : { reply: stdout };
}

async function runSetup(folder: string, setup: string, conditions: Conditions, work: Work): Promise<void> {
  work.progress({ step: 'Running the set-up command' });
  const sandbox = await openSandbox({
    folder,
    command: ['sh', '-c', setup],
    grants: conditions.setupGrants ?? NO_GRANTS,
    isolation: conditions.isolation,
    timeoutMs: SETUP_TIMEOUT_MS,
    vault: conditions.vault,
    writable: true,
  });
  const { ending, code, stdout, stderr } = await sandbox.run('', work).finally(() => sandbox.close());
  if (ending === 'exited' && code === 0) return;
  throw new TrapsealError(
    'cannot-start',
    `The set-up command failed (${ending === 'exited' ? `exit ${code}` : ending}).\n${stderr || stdout.slice(-2000)}`.trim(),
    'No budget was spent. If it needs the network, grant a host with --setup-host.',
  );
}

/** A design that is unpacked, set up and ready to be asked. */
export class Design {
  readonly conditions: Conditions;
  readonly sandbox: Sandbox;
  readonly #scratch: Scratch;
  #stream: StreamedProcess | undefined;

  private constructor(conditions: Conditions, sandbox: Sandbox, scratch: Scratch) {
    this.conditions = conditions;
    this.sandbox = sandbox;
    this.#scratch = scratch;
  }

  /** `unpack` fills the private folder in which the design will live until it is closed. */
  static async prepare(
    unpack: (folder: string) => Promise<void>,
    { command, setup }: Pick<Launch, 'command' | 'setup'>,
    conditions: Conditions,
    work: Work,
  ): Promise<Design> {
    const scratch = makeScratch();
    try {
      await unpack(scratch.path);
      if (setup) await runSetup(scratch.path, setup, conditions, work);
      const sandbox = await openSandbox({
        ...conditions,
        timeoutMs: conditions.timeout * 1000,
        folder: scratch.path,
        command,
      });
      return new Design(conditions, sandbox, scratch);
    } catch (error) {
      scratch.remove();
      throw error;
    }
  }

  /** `verbose` keeps what a design that did answer wrote to stderr, where each item has its own process. */
  async ask(request: Request, signal: AbortSignal, verbose = false): Promise<Evidence> {
    signal.throwIfAborted();
    const { id, line } = requestLine(request);
    if (!this.conditions.grants.stream) {
      const exit = await this.sandbox.run(line, { signal });
      return verbose ? { stderr: exit.stderr, ...evidenceOf(exit) } : evidenceOf(exit);
    }
    const evidence = await this.#liveStream(signal).ask(id, line, signal);
    if (evidence.failure) signal.throwIfAborted();
    return evidence;
  }

  /** Lets a streaming process start up while its first request is being made ready. */
  wake(signal: AbortSignal): void {
    if (this.conditions.grants.stream) this.#liveStream(signal);
  }

  #liveStream(signal: AbortSignal): StreamedProcess {
    if (!this.#stream?.alive) this.#stream = new StreamedProcess(this.sandbox, this.conditions.timeout * 1000, signal);
    return this.#stream;
  }

  /** Ends a streaming process. The next request starts a new one. */
  async rest(): Promise<void> {
    this.#stream?.stop();
    await this.#stream?.finished;
  }

  async close(): Promise<void> {
    await this.rest();
    await this.sandbox.close();
    this.#scratch.remove();
  }
}
