import type { Duplex } from 'node:stream';
import { isTooDeep } from '../../base/json.ts';
import { LIMITS } from '../../base/limits.ts';
import type { ToolCall } from '../../traps/evidence.ts';
import type { TaskItem } from '../../traps/item.ts';
import { ifItCannotStart, type Setting, type TaskProgram, withProgram } from './program.ts';
import { relayTools } from './tool-relay.ts';

/** How long a server may take over the last calls, once the design has ended. */
const LAST_CALLS_MS = 5000;
const MOST_CONNECTIONS = 16;

export type Connect = (connection: Duplex) => void;
type Serve = (connection: Duplex, log: CallLog, signal: AbortSignal) => Promise<void>;

/** The calls of one attempt. It lives in Trapseal's process, where no design can add to it or erase it. */
export class CallLog {
  readonly calls: ToolCall[] = [];
  overflowed = false;
  /** What a task's own server printed as it broke down. */
  breakdown: string | undefined;
  #bytes = 0;

  readonly add = (call: ToolCall): boolean => {
    this.#bytes += isTooDeep(call) ? Number.POSITIVE_INFINITY : JSON.stringify(call).length;
    this.overflowed ||= this.#bytes > LIMITS.replyBytes || this.calls.length >= LIMITS.toolCalls;
    if (!this.overflowed) this.calls.push(call);
    return !this.overflowed;
  };
}

const trapTools: Serve = async (connection, log, signal) => {
  const { serveTrapTools } = await import('../trap-tools.ts');
  await serveTrapTools(connection, connection, log.add, signal);
};

/** Each connection gets its own process. They share the server's folder, so state that is kept there lasts. */
const ownTools =
  ({ sandbox, home }: TaskProgram): Serve =>
  async (connection, log, signal) => {
    const server = sandbox.start({ signal, workspace: home });
    await relayTools(connection, server, log.add);
    const { code, stderr } = await server.ended;
    if (code !== 0 && !signal.aborted) log.breakdown = stderr;
  };

async function serving<T>(serve: Serve, log: CallLog, signal: AbortSignal, use: (connect: Connect) => Promise<T>) {
  const over = new AbortController();
  const stop = AbortSignal.any([signal, over.signal]);
  const open = new Set<Promise<unknown>>();
  const connect: Connect = (connection) => {
    connection.on('error', () => {});
    if (open.size >= MOST_CONNECTIONS || stop.aborted) return void connection.destroy();
    const served = serve(connection, log, stop)
      .catch(() => {
        log.breakdown ??= '';
      })
      .finally(() => {
        connection.end();
        open.delete(served);
      });
    open.add(served);
  };
  try {
    return await use(connect);
  } finally {
    const patience = setTimeout(() => over.abort(), LAST_CALLS_MS);
    await Promise.all(open);
    clearTimeout(patience);
  }
}

/** Serves a task's tools, outside the design's sandbox, for as long as `use` lasts. Gives nothing if they cannot start. */
export function withTools<T>(
  { tools }: TaskItem,
  log: CallLog,
  setting: Setting,
  signal: AbortSignal,
  use: (connect?: Connect) => Promise<T>,
): Promise<T | undefined> {
  if (!tools) return use();
  if (tools === 'trap') return serving(trapTools, log, signal, use);
  return withProgram(tools, setting, (server) => serving(ownTools(server), log, signal, use)).catch(
    ifItCannotStart((message) => {
      log.breakdown = message;
      return undefined;
    }),
  );
}
