import type { ChildProcess } from 'node:child_process';
import { Server, type Socket } from 'node:net';
import { runScript } from './runtime.ts';

/** A design must not be able to use up Trapseal's file descriptors. */
const MOST_CONNECTIONS = 256;

/** Trapseal's own doors lie above the ports that Linux hands out, and that servers are usually given. */
export const DOOR_PORTS = { proxy: 64_128, tools: 64_129 };

/** A port on a sandbox's own loopback address whose connections Trapseal answers. */
export interface Door {
  port: number;
  accept(connection: Socket): void;
}

export function answer(server: Server, accept: Door['accept']): Server {
  server.maxConnections = MOST_CONNECTIONS;
  return server
    .on('error', () => {})
    .on('connection', (connection) => {
      connection.allowHalfOpen = true;
      accept(connection.setNoDelay().on('error', () => {}));
    });
}

/**
 * Shell lines for before the command starts. Trapseal's runtime listens inside the sandbox, hands the listening
 * sockets out on descriptor `channel`, and ends. So nothing inside ever needs a way to reach out.
 */
export function openDoors(doors: Door[], channel: number): string[] {
  const script = `Promise.all(${JSON.stringify(doors.map(({ port }) => port))}.map((port) => new Promise((sent) => {
    const server = require('net').createServer().listen(port, '127.0.0.1', () => process.send(port, server, sent));
  }))).then(() => process.exit())`;
  return [
    `(cd / && exec ${runScript(script)}) </dev/null || exit`,
    `exec ${channel}>&-`,
    'unset NODE_CHANNEL_FD NODE_CHANNEL_SERIALIZATION_MODE',
  ];
}

export function answerDoors(child: ChildProcess, doors: Door[]): void {
  child.on('message', (port, server) => {
    if (!(server instanceof Server)) return;
    answer(server, (connection) => doors.find((door) => door.port === port)?.accept(connection));
    if (child.exitCode === null && child.signalCode === null) child.once('exit', () => server.close());
    else server.close();
  });
}
