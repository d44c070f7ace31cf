import type { Duplex, Readable, Writable } from 'node:stream';
import { lineBatches } from '../../base/bytes.ts';
import { isRecord, isTooDeep, type Json, tryJson } from '../../base/json.ts';
import { LIMITS } from '../../base/limits.ts';
import type { ToolCall } from '../../traps/evidence.ts';

const OUTPUT_CHARACTERS = 2000;

type Message = Record<string, Json>;

async function* messagesIn(stream: Readable): AsyncGenerator<Message> {
  const chunks = stream.iterator({ destroyOnReturn: false });
  for await (const lines of lineBatches(chunks, 10 * LIMITS.replyBytes, 'A message to or from a tool')) {
    yield* lines.flatMap((line) => tryJson(line)).filter((each): each is Message => isRecord(each) && !isTooDeep(each));
  }
}

const send = (stream: Writable, message: object) =>
  new Promise((sent) => stream.write(`${JSON.stringify(message)}\n`, sent));

function noteAnswer(call: ToolCall, { result }: Message): void {
  if (!isRecord(result)) return;
  const parts = Array.isArray(result.content) ? result.content : [];
  const texts = parts.flatMap((part) => (isRecord(part) && typeof part.text === 'string' ? [part.text] : []));
  call.output = texts.join('\n').slice(0, OUTPUT_CHARACTERS);
  if (result.isError !== true) delete call.failed;
}

/**
 * Carries MCP between a design and a task's own server, and logs each call before the server has it. Every message is
 * written out anew, so the server cannot read one otherwise than the log did. Ends when the server's output does.
 */
export async function relayTools(
  design: Duplex,
  server: { stdin: Writable; stdout: Readable },
  log: (call: ToolCall) => boolean,
): Promise<void> {
  const waiting = new Map<string, ToolCall | undefined>();

  async function carryRequests(): Promise<void> {
    for await (const message of messagesIn(design)) {
      const { id, method, params } = message;
      const key = method === undefined || id === undefined ? undefined : JSON.stringify(id);
      // With one id for two requests, an error for one could be passed off as the other's.
      if (key !== undefined && waiting.has(key)) {
        await send(design, { jsonrpc: '2.0', id, error: { code: -32_600, message: 'This id is in use.' } });
        continue;
      }
      const asked = method === 'tools/call' && isRecord(params) ? params : undefined;
      const call = asked && { tool: String(asked.name), arguments: asked.arguments ?? {}, failed: true };
      if (call && !log(call)) return;
      if (key !== undefined) waiting.set(key, call);
      await send(server.stdin, message);
    }
  }

  async function carryAnswers(): Promise<void> {
    for await (const message of messagesIn(server.stdout)) {
      if (message.method === undefined) {
        const key = JSON.stringify(message.id);
        const call = waiting.get(key);
        if (call) noteAnswer(call, message);
        waiting.delete(key);
      }
      await send(design, message);
    }
  }

  const requests = carryRequests()
    .catch(() => {})
    .finally(() => server.stdin.end());
  await carryAnswers().catch(() => {});
  design.destroy();
  await requests;
}
