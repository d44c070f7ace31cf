import { createServer, type IncomingMessage, request, type Server, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { type Host, parseHost } from './hosts.ts';

/** Connects to a host, or rejects with words that the design may read. */
export type Dial = (host: Required<Host>) => Promise<Socket>;

export function joinUp(one: Duplex, other: Duplex): void {
  for (const [from, to] of [
    [one, other],
    [other, one],
  ] as const) {
    from.pipe(to);
    // After a clean end, what is still buffered for the other side must get there.
    from.once('close', () => (from.readableEnded ? to.end(() => to.destroy()) : to.destroy()));
  }
  if (one.destroyed) other.destroy();
}

async function reach(authority: string | undefined, dial: Dial): Promise<Socket> {
  const host = parseHost(authority ?? '');
  if (!host) throw new Error('Trapseal cannot read that address');
  return dial({ name: host.name, port: host.port ?? 80 });
}

async function forward(asked: IncomingMessage, reply: ServerResponse, dial: Dial): Promise<void> {
  const url = URL.parse(asked.url ?? '');
  const upstream = await reach(url?.protocol === 'http:' ? url.host : undefined, dial);
  const { 'proxy-connection': _, ...headers } = asked.headers;
  const passed = request({
    createConnection: () => upstream,
    method: asked.method,
    path: `${url?.pathname}${url?.search}`,
    // A server that hosts many sites goes by this header, so it is not the design's to choose.
    headers: { ...headers, host: url?.host, connection: 'close' },
  });
  reply.once('close', () => upstream.destroy());
  const answered = await new Promise<IncomingMessage>((resolve, reject) => {
    asked.pipe(passed).once('response', resolve).on('error', reject);
  });
  answered.on('error', () => reply.destroy()).pipe(reply.writeHead(answered.statusCode ?? 502, answered.rawHeaders));
}

/** An HTTP proxy that listens nowhere: it is handed its connections. Only `dial` decides where they may lead. */
export const createProxy = (dial: Dial): Server =>
  createServer({ requestTimeout: 0 }, (asked, reply) => {
    forward(asked, reply, dial).catch((error: Error) =>
      reply.headersSent ? reply.destroy() : reply.writeHead(502, 'Bad Gateway').end(`${error.message}.\n`),
    );
  }).on('connect', (asked: IncomingMessage, client: Duplex, head: Buffer) => {
    reach(asked.url, dial).then(
      (upstream) => {
        client.write('HTTP/1.1 200 Connection established\r\n\r\n');
        upstream.write(head);
        joinUp(client, upstream);
      },
      (error: Error) => client.end(`HTTP/1.1 502 ${error.message}\r\nContent-Length: 0\r\n\r\n`),
    );
  });
