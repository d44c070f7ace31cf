import { mkdtempSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { TrapsealError } from '../base/errors.ts';
import { removeTree } from '../base/scratch.ts';
import { answer, DOOR_PORTS, type Door } from './doors.ts';
import { runtimeFiles } from './program.ts';
import { runScript, writeCommand } from './runtime.ts';

/** A command that one process tree can start, whose stdin and stdout lead to a server outside its sandbox. */
export interface ToolsChannel {
  command: string;
  readable: string[];
  /** The way out of a network of its own. */
  door?: Door;
  /** The way everywhere else: a socket file in a private folder. */
  socket?: string;
  close(): void;
}

const relay = (address: object) =>
  `process.stdin.pipe(require('net').connect(${JSON.stringify({ ...address, noDelay: true })}))
    .on('close', () => process.stdin.destroy()).pipe(process.stdout)`;

export function openTools(scratch: string, accept: Door['accept'], ownNetwork: boolean): ToolsChannel {
  if (process.platform === 'win32') {
    throw new TrapsealError('refused', 'Tasks with tools need Linux or macOS.', 'Run Trapseal inside WSL 2.');
  }
  const folder = mkdtempSync(join(scratch, 't'));
  const command = join(folder, 'tools');
  const door = ownNetwork ? { port: DOOR_PORTS.tools, accept } : undefined;
  const socket = door ? undefined : join(folder, 's');
  const server = socket ? answer(createServer(), accept).listen(socket) : undefined;
  writeCommand(command, runScript(relay(door ? { host: '127.0.0.1', port: door.port } : { path: socket })));
  return {
    command,
    readable: [folder, ...runtimeFiles()],
    door,
    socket,
    close() {
      server?.close();
      removeTree(folder);
    },
  };
}
