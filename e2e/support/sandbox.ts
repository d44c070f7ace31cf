import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { NO_GRANTS } from '../../main/sandbox/grants.ts';
import { openSandbox } from '../../main/sandbox/index.ts';
import { tempFolder } from './vaults.ts';

export const { signal } = new AbortController();

/** A new folder with these files in it, all executable. */
export function folderOf(files) {
  const folder = tempFolder();
  for (const [name, content] of Object.entries<string>(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: 0o755 });
  }
  return folder;
}

const specOf = (command, { files = {}, grants, ...spec } = {}) => ({
  folder: folderOf(files),
  command: typeof command === 'string' ? ['sh', '-c', command] : command,
  grants: { ...NO_GRANTS, ...grants },
  isolation: 'sandbox',
  timeoutMs: 60_000,
  ...spec,
});

/** Node's arguments for a process of its own, in which `code` has a `sandbox` and `options` to start it with. */
export const withOwnSandbox = (command, code, spec) => [
  '--input-type=module',
  '-e',
  `const { openSandbox } = await import(${JSON.stringify(import.meta.resolve('../../main/sandbox/index.ts'))});
  const [sandbox, options] = [await openSandbox(${JSON.stringify(specOf(command, spec))}), new AbortController()];
  ${code};
  await sandbox.close();`,
];

/** A real sandbox, closed when the test ends. A string is a shell script. */
export async function sandboxOf(command, spec) {
  const sandbox = await openSandbox(specOf(command, spec));
  onTestFinished(() => sandbox.close());
  return sandbox;
}

export const runOnce = async (command, { stdin = '', start, ...spec } = {}) =>
  (await sandboxOf(command, spec)).run(stdin, { signal, ...start });

/** A loopback server that lasts for one test. `reply` gives a body, or a status and a body. */
export async function mockServer(reply = () => 'hello', address = '127.0.0.1') {
  const requests = [];
  const server = createServer(async (request, response) => {
    const seen = { url: request.url, headers: request.headers, body: await text(request) };
    requests.push(seen);
    const answer = reply(seen);
    const [status, body] = Array.isArray(answer) ? answer : [200, answer];
    response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, address), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address();
  return { port, host: `${address}:${port}`, requests };
}
