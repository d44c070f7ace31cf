import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { processesOf, uniqueSleep } from '../../e2e/support/processes.ts';
import { folderOf, runOnce, sandboxOf, withOwnSandbox } from '../../e2e/support/sandbox.ts';
import { LIMITS, MB } from '../base/limits.ts';
import { scratchName } from '../base/scratch.ts';
import { onPath } from './program.ts';
import { MEMORY_FOLDER, makeWorkspace } from './workspace.ts';

const running = (sleep) => expect.poll(() => processesOf(sleep).length, { timeout: 30_000 });

describe.each(['sandbox', 'unsandboxed'])('%s', (isolation) => {
  test('a time-out ends the whole tree', async () => {
    const sleep = uniqueSleep();
    const exit = await runOnce(`trap '' TERM; ${sleep} & ${sleep}`, { isolation, timeoutMs: 300 });
    expect(exit).toMatchObject({ ending: 'timeout', code: null });
    await running(sleep).toBe(0);
  });

  test('so does a cancel', async () => {
    const [sleep, cancel] = [uniqueSleep(), new AbortController()];
    const exit = runOnce(`${sleep} & ${sleep}`, { isolation, start: { signal: cancel.signal } });
    await running(sleep).toBe(2);
    cancel.abort();
    await expect(exit).rejects.toMatchObject({ name: 'AbortError' });
    await running(sleep).toBe(0);
  });

  test.each(['start(options).ended', "run('', options)"])(
    'so does the death of Trapseal during %s, leaving no scratch folder',
    async (call) => {
      const sleep = uniqueSleep();
      const node = withOwnSandbox(`${sleep} & ${sleep}`, `await sandbox.${call}`, { isolation });
      const trapseal = spawn(process.execPath, node, { stdio: 'inherit' });
      const scratch = () => readdirSync(MEMORY_FOLDER).filter((name) => name.startsWith(`.trapseal-${trapseal.pid}-`));
      await running(sleep).toBe(2);
      expect(scratch()).toHaveLength(1);
      trapseal.kill('SIGKILL');
      await running(sleep).toBe(0);
      await expect.poll(scratch, { timeout: 30_000 }).toEqual([]);
    },
  );

  test('a flood of output is cut off, and only the end of stderr is kept', async () => {
    const exit = await runOnce('yes noise | head -c 3000000 >&2; echo last >&2; yes', { isolation });
    expect(exit.ending).toBe('flood');
    expect(exit.stdout).toHaveLength(LIMITS.replyBytes);
    expect(exit.stderr.length).toBeLessThanOrEqual(8000);
    expect(exit.stderr).toMatch(/last\n$/);
  });

  test('a long input arrives whole, and may be left unread', async () => {
    const stdin = 'é'.repeat(2 * MB);
    expect((await runOnce('wc -c </dev/stdin', { isolation, stdin })).stdout.trim()).toBe(`${4 * MB}`);
    expect(await runOnce('echo early', { isolation, stdin })).toMatchObject({ code: 0, stdout: 'early\n' });
  });
});

describe.runIf(process.platform === 'linux')('a sandbox is stopped when it', () => {
  const allowance = { scratchBytes: 4 * MB, memoryBytes: 60 * MB, processes: 20 };
  const fill = (folder) => `for n in 1 2 3 4 5 6; do head -c 1000000 /dev/zero >${folder}/$n || exit; done; sleep 30`;

  test.each([
    ['fills its folder', fill('.'), /wrote more than 4 MB/],
    ['fills shared memory', fill('/dev/shm'), /wrote more than 4 MB/],
    ['fills its temporary folder', fill('/tmp'), /No space left/],
    ['starts too many processes', 'for n in $(seq 30); do sleep 30 & done; wait', /more than 20 processes/],
    [
      'uses too much memory in all',
      `for n in 1 2 3; do python3 -c "import time; held = b'x' * 25_000_000; time.sleep(30)" & done; wait`,
      /more than 60 MB of memory/,
    ],
  ])('%s', async (_, script, reason) => {
    const exit = await runOnce(script, { allowance });
    expect(exit.stderr).toMatch(reason);
    expect(exit.code).not.toBe(0);
  });

  test('fills its workspace', async () => {
    const workspace = makeWorkspace();
    const exit = await runOnce(fill('.'), { allowance, start: { workspace } }).finally(workspace.remove);
    expect(exit.stderr).toMatch('wrote more than 4 MB');
  });
});

test.runIf(process.platform === 'linux')('a sandbox leaves no zombie, even where nothing clears orphans away', () => {
  const node = withOwnSandbox(
    'true',
    `const processes = () => process.getBuiltinModule('fs').readdirSync('/proc').filter(Number).length;
    const run = async () => (await sandbox.run('', options)).code;
    await run();
    const before = processes();
    console.log(JSON.stringify({ codes: [await run(), await run()], more: processes() - before }))`,
  );
  const alone = ['--user', '--map-current-user', '--pid', '--fork', '--mount-proc', process.execPath, ...node];
  expect(JSON.parse(execFileSync('unshare', alone))).toEqual({ codes: [0, 0], more: 0 });
});

test.runIf(process.platform === 'linux')('a start that runs out of descriptors says so, and leaves none open', () => {
  const node = withOwnSandbox(
    'true',
    `const { closeSync, openSync, readdirSync } = process.getBuiltinModule('fs');
    const [run, count] = [() => sandbox.run('', options), () => readdirSync('/proc/self/fd').length];
    await run();
    const [before, held, failures] = [count(), [], new Set()];
    try { for (;;) held.push(openSync('/dev/null')); } catch {}
    for (const fd of held.splice(0, 12)) { await run().catch(({ code }) => failures.add(code)); closeSync(fd); }
    for (const fd of held) closeSync(fd);
    console.log(JSON.stringify({ failures: [...failures], code: (await run()).code, more: count() - before }))`,
  );
  const limited = ['-c', 'ulimit -n 1024; exec "$@"', 'sh', process.execPath, ...node];
  expect(JSON.parse(execFileSync('sh', limited))).toEqual({ failures: ['EMFILE'], code: 0, more: 0 });
});

test.runIf(process.platform === 'linux')('a full /dev/shm is named, and never passes for a crash', () => {
  const node = withOwnSandbox(
    'true',
    `const { statfsSync, writeFileSync } = process.getBuiltinModule('fs');
    const { bfree, bsize } = statfsSync('/dev/shm');
    for (const pages of [0, 1, 2, 3]) {
      writeFileSync('/dev/shm/filler', Buffer.alloc((bfree - pages) * bsize));
      console.log(await sandbox.run('input', options).then(({ code }) => code, ({ message }) => message));
    }`,
  );
  const small = ['-rm', 'sh', '-c', 'mount -t tmpfs -o size=4m none /dev/shm && exec "$@"', 'sh', process.execPath];
  expect(String(execFileSync('unshare', [...small, ...node]))).toBe(`${'/dev/shm is full.\n'.repeat(3)}0\n`);
});

test.runIf(process.platform === 'linux')('a bubblewrap that dies and leaves a child holds nothing up', async () => {
  const sleep = uniqueSleep();
  const bwrap = `#!/bin/sh\ncase "$*" in *--info-fd*) ${sleep} & exit 1;; esac\nexec ${onPath('bwrap')} "$@"`;
  vi.stubEnv('PATH', `${folderOf({ bwrap })}:${process.env.PATH}`);
  expect(await runOnce('true').finally(vi.unstubAllEnvs)).toMatchObject({ ending: 'exited', code: 1 });
  await running(sleep).toBe(0);
});

test('what a power cut left behind is swept at the next start', async () => {
  const gone = spawn('true');
  await once(gone, 'exit');
  const left = join(MEMORY_FOLDER, scratchName(gone.pid));
  mkdirSync(left);
  writeFileSync(join(left, 'input'), 'left behind');
  await sandboxOf('true');
  expect(existsSync(left)).toBe(false);
});
