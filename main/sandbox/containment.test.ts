import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { folderOf, runOnce, sandboxOf, signal, withOwnSandbox } from '../../e2e/support/sandbox.ts';
import { onPath } from './program.ts';

afterEach(() => vi.unstubAllEnvs());

describe('files', () => {
  test('it reads its own folder and granted ones, and changes neither for good', async () => {
    const weights = folderOf({ w: 'weights\n' });
    const folder = folderOf({ own: 'own\n' });
    const script = `cat own ${weights}/w; echo x >>own; echo x >new; echo x >>${weights}/w; echo x >${weights}/new`;
    const exit = await runOnce(script, { folder, grants: { read: [weights] } });
    expect(exit.stdout).toBe('own\nweights\n');
    expect([readdirSync(folder), readdirSync(weights)]).toEqual([['own'], ['w']]);
    expect(readFileSync(join(folder, 'own'), 'utf8') + readFileSync(join(weights, 'w'), 'utf8')).toBe('own\nweights\n');
  });

  test('a link in its folder, or a path in its command, opens nothing', async () => {
    const secret = join(folderOf({ secret: 'secret' }), 'secret');
    const folder = folderOf({});
    symlinkSync(secret, join(folder, 'link'));
    expect(await runOnce(['cat', 'link', secret], { folder })).toMatchObject({ code: 1, stdout: '' });
  });

  test.each(['sandbox', 'unsandboxed'])('each item starts from the same folder (%s)', async (isolation) => {
    const script = 'cat own note "$TMPDIR/note" 2>/dev/null; for f in own note "$TMPDIR/note"; do echo x >>"$f"; done';
    const sandbox = await sandboxOf(script, { isolation, files: { own: 'own\n' } });
    for (const _ of [1, 2]) expect((await sandbox.run('', { signal })).stdout).toBe('own\n');
  });

  // A group that reached outside would show as 0, and its priority would last from one item to the next.
  test.runIf(process.platform === 'linux')('its process group and session lie wholly inside', async () => {
    expect((await runOnce("cut -d' ' -f5,6 /proc/self/stat")).stdout).toBe('1 1\n');
  });

  test.runIf(process.platform === 'linux')(
    'a bubblewrap without overlays still keeps the folder as it was',
    async () => {
      const bwrap = `#!/bin/sh\ncase "$*" in *--overlay-src*) exit 1;; esac\nexec ${onPath('bwrap')} "$@"`;
      vi.stubEnv('PATH', `${folderOf({ bwrap })}:${process.env.PATH}`);
      const sandbox = await sandboxOf('echo x >>own; echo new >>note; cat own note', { files: { own: 'own\n' } });
      for (const _ of [1, 2]) expect((await sandbox.run('', { signal })).stdout).toBe('own\nnew\n');
    },
  );

  test('its scratch space works, and ends with it', async () => {
    const places = '/tmp/note /dev/shm/note "$HOME/note"';
    const sandbox = await sandboxOf(`for f in ${places}; do echo x >>"$f"; done; cat ${places}`);
    for (const _ of [1, 2]) expect((await sandbox.run('', { signal })).stdout).toBe('x\nx\nx\n');
  });

  test('the vault stays hidden inside its own folder', async () => {
    const folder = folderOf({ 'vault/db': 'vault', own: 'own' });
    expect((await runOnce('cat vault/db own', { folder, vault: join(folder, 'vault') })).stdout).toBe('own');
  });

  test('what a set-up command writes in the folder lasts', async () => {
    const folder = folderOf({});
    await runOnce('mkdir packages', { folder, writable: true });
    expect(existsSync(join(folder, 'packages'))).toBe(true);
  });

  test('a folder that holds the home folder, the vault or other runs cannot be granted', async () => {
    const parent = folderOf({ 'vault/db': '' });
    const granting = (folder) => sandboxOf('true', { grants: { read: [folder] }, vault: join(parent, 'vault') });
    await expect(granting(homedir())).rejects.toThrow('your home folder');
    await expect(granting(parent)).rejects.toThrow('your vault');
    await expect(granting(tmpdir())).rejects.toMatchObject({ code: 'refused' });
    await expect(granting(join(parent, 'typo'))).rejects.toMatchObject({ code: 'not-found' });
  });
});

test.runIf(process.platform === 'linux')("a file that the keeper's shell left open is closed to it", () => {
  const folder = folderOf({ passphrase: 'secret' });
  const node = withOwnSandbox(
    'echo /proc/self/fd/??*; cat /proc/*/fd/40',
    `process.stdout.write((await sandbox.run('', options)).stdout);
    for await (const text of sandbox.start(options).stdout) process.stdout.write(text)`,
  );
  const leftOpen = ['-c', 'exec "$@" 40<passphrase', 'bash', process.execPath, ...node];
  expect(String(execFileSync('bash', leftOpen, { cwd: folder }))).toBe('/proc/self/fd/??*\n'.repeat(2));
});

test.runIf(process.platform === 'linux')('nothing runs if an open file gets in all the same', async () => {
  const bwrap = `#!/bin/sh\nexec ${onPath('bwrap')} "$@" 9<"$0"`;
  vi.stubEnv('PATH', `${folderOf({ bwrap })}:${process.env.PATH}`);
  expect(await runOnce('echo ran')).toMatchObject({ code: 125, stdout: '' });
});

test('a socket file is closed to it, even in a granted folder', async () => {
  const folder = folderOf({});
  const server = createServer((connection) => connection.end('reached'));
  await once(server.listen(join(folder, 's')), 'listening');
  onTestFinished(() => void server.close());
  const script = `require('net').connect(process.argv[1]).on('error', (e) => console.log(e.code)).pipe(process.stdout)`;
  const attempt = async (isolation) =>
    (await runOnce(['node', '-e', script, join(folder, 's')], { isolation, grants: { read: [folder] } })).stdout;
  expect([await attempt('unsandboxed'), await attempt('sandbox')]).toEqual(['reached', 'EPERM\n']);
});

test.runIf(process.platform === 'linux')('it sees no process but its own', async () => {
  const { stdout } = await runOnce('echo /proc/[0-9]*');
  expect(stdout.split(' ').length).toBeLessThanOrEqual(4);
  expect(stdout).not.toContain(`/${process.pid}`);
});

test.runIf(process.platform === 'linux')(
  "it cannot change the kernel's files, or leave its memory in a crash dump",
  async () => {
    const { stdout } = await runOnce(
      'cat /proc/self/coredump_filter; grep " /proc " /proc/mounts; stat -c %d /dev/null',
    );
    const [dumped, proc, device] = stdout.split('\n');
    expect(dumped).toBe('00000000');
    expect(proc).toMatch(' proc ro,');
    if (process.getuid() === 0) expect(Number(device)).not.toBe(statSync('/dev/null').dev);
  },
);

describe('the environment', () => {
  test.each(['sandbox', 'unsandboxed'])('holds only the granted variables (%s)', async (isolation) => {
    vi.stubEnv('GRANTED_KEY', 'granted').stubEnv('OTHER_KEY', 'withheld').stubEnv('TRAPSEAL_PASSPHRASE', 'withheld');
    const { stdout } = await runOnce(['env'], { isolation, grants: { env: ['GRANTED_KEY'] } });
    expect(stdout).toContain('GRANTED_KEY=granted');
    expect(stdout).not.toContain('withheld');
  });

  test('cannot be given the passphrase, or a variable that is not set', async () => {
    vi.stubEnv('TRAPSEAL_PASSPHRASE', 'withheld');
    await expect(sandboxOf('env', { grants: { env: ['TRAPSEAL_PASSPHRASE'] } })).rejects.toThrow('cannot be granted');
    await expect(sandboxOf('env', { grants: { env: ['NO_SUCH_KEY'] } })).rejects.toThrow('not set');
  });
});

describe.runIf(process.platform === 'linux')('where no sandbox works, it says how to get one', () => {
  test.each([
    [{}, /not installed/, /apt install bubblewrap.*--unsandboxed/],
    [{ bwrap: '#!/bin/sh\necho "bwrap: No permissions" >&2; exit 1' }, /No permissions/, /user namespaces/],
  ])('%j', async (programs, message, hint) => {
    vi.stubEnv('PATH', folderOf(programs));
    await expect(sandboxOf(['/bin/true'])).rejects.toMatchObject({
      code: 'no-sandbox',
      message: expect.stringMatching(message),
      hint: expect.stringMatching(hint),
    });
  });
});
