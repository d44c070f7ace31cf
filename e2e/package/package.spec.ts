// The Linux archive, built once and unpacked outside the checkout, as a user would have it.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from '@playwright/test';
import { onPath } from '../../main/sandbox/program.ts';
import { packageBuild } from '../../scripts/package.mjs';
import { rootSwitches } from '../../scripts/setup/electron.mjs';
import { callOperation, expect, PASSPHRASE, test } from '../support/app.ts';
import ensureDisplay from '../support/display.ts';
import { assertContained, assertContainedByCli, MISBEHAVING_DESIGN } from '../support/misbehaving.ts';

test.skip(process.platform !== 'linux', 'Only the Linux archive is driven.');
test.describe.configure({ mode: 'serial' });

let root = '';
const inApp = (name) => join(root, 'app', name);

test.beforeAll(async () => {
  await ensureDisplay();
  root = mkdtempSync(join(tmpdir(), 'trapseal-package-'));
  const release = join(root, 'release');
  await packageBuild(['--linux', 'tar.gz', `-c.directories.output=${release}`], {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ELECTRON_BUILDER_COMPRESSION_LEVEL: '0' },
  });
  const archive = readdirSync(release).find((name) => name.endsWith('.tar.gz'));
  mkdirSync(inApp(''));
  execFileSync('tar', ['-xzf', join(release, archive), '--strip-components=1', '-C', inApp('')]);
  rmSync(release, { recursive: true });
  mkdirSync(join(root, 'bin'));
  for (const name of ['bwrap', 'sh', 'dirname', 'readlink', 'sleep'])
    symlinkSync(onPath(name), join(root, 'bin', name));
  symlinkSync(inApp('trapseal'), join(root, 'bin/trapseal'));
});

test.afterAll(() => rmSync(root, { recursive: true, force: true }));

/** Without a Node on PATH, designs run on the app's own. That starts too slowly under strace for a whole ceremony. */
const envIn = (home, traced) => ({
  PATH: traced ? `${join(root, 'bin')}:${dirname(process.execPath)}` : join(root, 'bin'),
  HOME: home,
  DISPLAY: process.env.DISPLAY,
  XAUTHORITY: process.env.XAUTHORITY,
  TRAPSEAL_PASSPHRASE: PASSPHRASE,
});

/** Gives the words that trace a program and its children, and what reads their calls that name an address of a family. */
function tracing(folder) {
  const log = join(folder, 'strace.log');
  const words = [
    onPath('strace'),
    '-f',
    '--seccomp-bpf',
    '-qq',
    '-e',
    'trace=bind,connect,sendto,sendmsg,sendmmsg',
    '-e',
    'signal=none',
    '-o',
    log,
  ];
  return { words, calls: (family) => readFileSync(log, 'utf8').match(new RegExp(`\\w+\\(.*${family}.*`, 'g')) ?? [] };
}

async function cli(home, args, before = []) {
  const [program, ...rest] = [...before, join(root, 'bin/trapseal'), '--json', ...args];
  return JSON.parse(
    (await promisify(execFile)(program, rest, { cwd: home, env: envIn(home, before.length > 0) })).stdout,
  );
}

/** Playwright's own launcher needs the inspector, which a fuse turns off, and would add switches of its own. */
async function withWindow(home, use, before = []) {
  const [program, ...args] = [...before, inApp('trapseal-desktop'), '--remote-debugging-port=0', ...rootSwitches];
  const app = spawn(program, args, {
    cwd: home,
    env: envIn(home, before.length > 0),
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: true,
  });
  const exited = once(app, 'exit');
  try {
    const address = await new Promise((resolve, reject) => {
      createInterface({ input: app.stderr }).on(
        'line',
        (line) => line.includes('ws://') && resolve(line.match(/ws:\S+/)[0]),
      );
      exited.then(([code]) => reject(new Error(`The app ended at its start (${code}).`)));
    });
    const [context] = (await chromium.connectOverCDP(address)).contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    await use(page);
    await page.close();
    expect(await exited).toEqual([0, null]);
  } finally {
    if (app.exitCode === null && app.signalCode === null) process.kill(-app.pid, 'SIGKILL');
  }
}

test('its fuses are set', async () => {
  const wire = await getCurrentFuseWire(inApp('trapseal-desktop'));
  const isOn = (name) => String.fromCharCode(wire[FuseV1Options[name]]) === '1';
  const on = ['RunAsNode', 'EnableEmbeddedAsarIntegrityValidation', 'OnlyLoadAppFromAsar'];
  const off = [
    'EnableNodeOptionsEnvironmentVariable',
    'EnableNodeCliInspectArguments',
    'GrantFileProtocolExtraPrivileges',
  ];
  expect([...on, ...off].filter(isOn)).toEqual(on);
});

test('its command line goes through the ceremony, with no IP traffic', async ({ folder }) => {
  const trace = tracing(folder);
  const story = await cli(folder, ['demo', '--out', 'tour'], trace.words);
  expect(story.ok).toBe(true);
  expect(story.scorecards.map(({ isolation, repeats }) => [isolation, repeats[0].total.void])).toEqual(
    Array(4).fill(['sandbox', 0]),
  );
  expect(readdirSync(join(folder, 'tour'))).toContain('report.html');
  // bubblewrap sets up each sandbox's network by this kind, so the trace did reach that far.
  expect(trace.calls('AF_NETLINK')).not.toEqual([]);
  expect(trace.calls('AF_INET')).toEqual([]);
});

test('its window goes through the ceremony, with no IP traffic from start to quit', async ({ folder }) => {
  const trace = tracing(folder);
  await withWindow(
    folder,
    async (page) => {
      const steps = ['Take the guided walk', 'Seal the set', 'Become the designer', 'Try it on the practice items'];
      for (const name of [...steps, 'Submit all four', 'Admit and run', 'Unseal as a reviewer']) {
        await page.getByRole('button', { name }).click({ timeout: 120_000 });
      }
      await expect(page.getByText(/All \d+ checks passed/)).toBeVisible();
      await page.getByRole('button', { name: 'Read the answers' }).click();
      await expect(page.getByRole('article')).toContainText('Right handling');
    },
    trace.words,
  );
  // The one address is that on which this test drives the window.
  expect(trace.calls('AF_INET')).toEqual([expect.stringMatching(/^bind\(.*127\.0\.0\.1/)]);
});

test('its command line contains misbehaving designs', async ({ folder }) => {
  await cli(folder, ['init', '--name', 'Keeper']);
  await assertContainedByCli(folder, (...args) => cli(folder, args));
});

test('its window contains them too', ({ folder }) =>
  withWindow(folder, async (page) => {
    const call = (name, input) => callOperation(page, name, input);
    const [set, submission] = [join(folder, 'x.trapset'), join(folder, 'x.trapsub')];
    await call('init', { name: 'Keeper', passphrase: PASSPHRASE });
    await assertContained(folder, {
      async prepare(file) {
        await call('importItems', { file, set: 'x' });
        await call('seal', { draft: 'x', out: set });
        await call('submit', { set, name: 'bad', ...MISBEHAVING_DESIGN, out: submission });
      },
      run: ({ unsandboxed, hosts }) => call('run', { submission, baseline: true, unsandboxed, grants: { hosts } }),
    });
  }));
