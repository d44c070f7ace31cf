import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { mockServer, runOnce, sandboxOf, signal } from '../../e2e/support/sandbox.ts';
import { grantsSchema } from './grants.ts';
import { isGranted, parseHost } from './hosts.ts';
import { openNetwork } from './network.ts';

// No name is ever looked up for real: each leads to the loopback address, where the test's own servers are.
vi.mock('node:dns', () => ({ lookup: (_name, _options, found) => found(null, [{ address: '127.0.0.1', family: 4 }]) }));

const FETCH = `const url = require('fs').readFileSync(0, 'utf8');
  fetch(url).then((reply) => reply.text(), () => 'unreachable').then(console.log)`;
const python = (script) => ['python3', '-c', `import http.client, os, sys, urllib.request\n${script}`];
/** Asks the proxy for the host on stdin, in plain HTTP and then through a tunnel. */
const VIA_PROXY = python(`
host, proxy = sys.stdin.read(), os.environ['HTTPS_PROXY'][7:]
plain = http.client.HTTPConnection(proxy)
plain.request('POST', 'http://' + host + '/plain?q=1', 'sent', {'Host': 'another.test'})
print(plain.getresponse().read().decode().strip())
tunnel = http.client.HTTPConnection(proxy)
tunnel.set_tunnel(host)
try:
    tunnel.request('GET', '/tunnel')
    print(tunnel.getresponse().read().decode())
except OSError as error:
    print(error)`);

describe('a granted loopback server', () => {
  test('is reached at its usual address, and no other is', async () => {
    const [granted, other] = [await mockServer(), await mockServer()];
    const sandbox = await sandboxOf(['node', '-e', FETCH], { grants: { hosts: [granted.host] } });
    const ask = async (host) => (await sandbox.run(`http://${host}`, { signal })).stdout;
    expect(await ask(`localhost:${granted.port}`)).toBe('hello\n');
    expect(await ask(other.host)).toBe('unreachable\n');
    expect(other.requests).toEqual([]);
  });

  test('is closed to another sandbox that is open at the same time', async () => {
    const server = await mockServer();
    await sandboxOf('true', { grants: { hosts: [server.host] } });
    const exit = await runOnce(['node', '-e', FETCH], { stdin: `http://${server.host}` });
    expect(exit.stdout).toBe('unreachable\n');
  });

  test('can send a long reply', async () => {
    const server = await mockServer(() => 'x'.repeat(20_000_000));
    const command = python(`print(len(urllib.request.urlopen('http://${server.host}').read()))`);
    expect((await runOnce(command, { grants: { hosts: [server.host] } })).stdout).toBe('20000000\n');
  });
});

describe('the proxy', () => {
  test('passes requests and tunnels to granted hosts only, and to no name that leads back here', async () => {
    const [granted, other] = [await mockServer(), await mockServer()];
    const named = `api.example.test:${other.port}`;
    const sandbox = await sandboxOf(VIA_PROXY, { grants: { hosts: [granted.host, named] } });
    const ask = async (host) => (await sandbox.run(host, { signal })).stdout;

    expect(await ask(granted.host)).toBe('hello\nhello\n');
    expect(granted.requests).toMatchObject([
      { url: '/plain?q=1', body: 'sent', headers: { host: granted.host } },
      { url: '/tunnel' },
    ]);
    expect((await ask(other.host)).match(/was not told to allow/g)).toHaveLength(2);
    expect((await ask(named)).match(/leads to this computer/g)).toHaveLength(2);
    expect(other.requests).toEqual([]);
  });

  test("listens on the computer's own loopback address for a sandbox that shares it", async () => {
    const server = await mockServer();
    const network = openNetwork([server.host, 'api.example.test']);
    onTestFinished(network.close);
    const [proxy, ...direct] = await network.share();
    expect(direct).toEqual([server.port]);
    expect(network.env().HTTPS_PROXY).toBe(`http://127.0.0.1:${proxy}`);
    const exit = await runOnce(VIA_PROXY, {
      isolation: 'unsandboxed',
      stdin: server.host,
      start: { env: network.env() },
    });
    expect(exit.stdout).toBe('hello\nhello\n');
  });
});

describe('a host', () => {
  const spelled = (host) => grantsSchema.safeParse({ hosts: [host] });

  test.each([
    [' API.Example.com ', 'api.example.com'],
    ['https://api.example.com/v1', 'api.example.com'],
    ['http://localhost:11434/v1', 'localhost:11434'],
    ['http://localhost', 'localhost:80'],
    ['*.example.com', '*.example.com'],
    ['[::1]:8000', '[::1]:8000'],
  ])('%s is recorded as %s', (typed, recorded) => expect(spelled(typed).data.hosts).toEqual([recorded]));

  test.each(['', '*', '*.com', '*.0.0.1', 'a b', 'example.com:99999', 'user@example.com'])('"%s" is refused', (typed) =>
    expect(spelled(typed).error.issues[0].message).toMatch('Write a host as'),
  );

  test.each(['localhost', '127.0.0.1', '2130706433'])('%s needs a port', (typed) =>
    expect(spelled(typed).error.issues[0].message).toMatch('Name the port'),
  );

  test.each([
    ['example.com', 'example.com', 443, true],
    ['example.com', 'example.com', 22, false],
    ['example.com', 'a.example.com', 443, false],
    ['example.com:8443', 'example.com', 443, false],
    ['*.example.com', 'a.b.example.com', 80, true],
    ['*.example.com', 'badexample.com', 80, false],
  ])('%s covers %s:%i: %s', (grant, name, port, covered) =>
    expect(isGranted([parseHost(grant)], { name, port })).toBe(covered),
  );
});
