import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { unwatched } from '../../main/base/work.ts';
import * as operations from '../../main/operations/index.ts';
import { Session } from '../../main/operations/session.ts';
import { Vault } from '../../store/vault.ts';
import { fileOf } from '../support/ceremony.ts';
import { startCli, trapseal } from '../support/cli.ts';
import { fuzzing } from '../support/fuzzing.ts';
import { findLeaks } from '../support/leaks.ts';
import { PASSPHRASE, someone, tempFolder, tempPath } from '../support/vaults.ts';
import { MARK, SIZE, writeSources } from './stages.ts';

const byName = { ...operations };
const KILLS_A_STEP = Number(process.env.TRAPSEAL_KILLS ?? 8) / 4;

const { items, design } = writeSources(tempFolder());
const keeper = await someone('Keeper');
const [set, submission] = [tempPath('x.trapset'), tempPath('x.trapsub')];

function snapshot() {
  keeper.vault.db.pragma('wal_checkpoint(TRUNCATE)');
  const copy = tempPath('vault');
  cpSync(keeper.dir, copy, { recursive: true });
  return copy;
}

const first = fileOf('{"id":"first","input":"an item that was acknowledged","target":"no"}\n', 'first.jsonl');
await keeper.call(operations.importItems, { file: first, set: 'x' });
const beforeImport = snapshot();
await keeper.call(operations.importItems, { file: items, set: 'x' });
const beforeSeal = snapshot();
await keeper.call(operations.seal, { draft: 'x', out: set });
await (await someone('Designer')).call(operations.submit, { set, ...design, out: submission });
const beforeRun = snapshot();
await keeper.call(operations.run, { submission, admit: true, grants: { stream: true } });
const beforeUnseal = snapshot();

const HALF = { items: SIZE + 1, handled: SIZE / 2, void: 0 };

/** `recover` looks at what a killed command left, and finishes the step. `done`: the command had said so. */
const STEPS = {
  import: {
    from: beforeImport,
    args: () => ['import', items, '--set', 'x'],
    async recover(call, _, done) {
      expect(done ? [SIZE + 1] : [1, SIZE + 1]).toContain((await call('checkDraft', { draft: 'x' })).items);
      expect((await call('importItems', { file: items, set: 'x' })).total).toBe(SIZE + 1);
    },
  },
  seal: {
    from: beforeSeal,
    args: (out) => ['seal', 'x', '--out', out],
    async recover(call, out) {
      const { commit, items } = await call('seal', { draft: 'x', out: tempPath() });
      expect(items).toBe(SIZE + 1);
      expect((await call('keptItems', { set: commit })).total).toBe(SIZE + 1);
      if (existsSync(out)) expect((await call('verify', { files: [out], commit })).ok).toBe(true);
    },
  },
  run: {
    from: beforeRun,
    args: (out) => ['run', submission, '--admit', '--allow-stream', '--out', out],
    async recover(call, out) {
      const ended = (await call('setStatus', { set })).runs[0]?.results;
      if (!ended) await call('run', { submission, admit: true, grants: { stream: true } });
      expect(await call('setStatus', { set })).toMatchObject({
        runs: [{ results: { repeats: [{ total: HALF }] } }],
        designers: [{ runsLeft: 2 }],
      });
      expect((await call('unseal', { set, files: existsSync(out) ? [out] : [] })).ok).toBe(true);
    },
  },
  unseal: {
    from: beforeUnseal,
    args: (out) => ['unseal', set, '--out', out],
    async recover(call, out) {
      const again = await call('unseal', { set, out: tempPath() });
      expect(again.ok).toBe(true);
      if (!existsSync(out)) return;
      expect(readdirSync(out)).toEqual(readdirSync(again.out));
      expect(readFileSync(join(out, 'items.jsonl')).equals(readFileSync(join(again.out, 'items.jsonl')))).toBe(true);
    },
  },
};

function begin({ from, args }) {
  const home = tempFolder();
  const [vault, temp, out] = ['vault', 'tmp', 'out'].map((name) => join(home, name));
  cpSync(from, vault, { recursive: true });
  mkdirSync(temp);
  return { home, vault, temp, out, ...startCli(args(out), { vault, env: { TMPDIR: temp } }) };
}

async function timed(promise) {
  const start = performance.now();
  expect((await promise).code).toBe(0);
  return performance.now() - start;
}

// Kills are aimed after the unlock, before which nothing is written. The first start is slower than all later ones.
await trapseal(['id', '--out', tempPath()], { vault: beforeImport });
const unlockMs = await timed(trapseal(['id', '--out', tempPath()], { vault: beforeImport }));

test.each(Object.entries(STEPS))(
  'kill -9 during %s loses nothing, and leaves no part of an output',
  { timeout: 60_000 * KILLS_A_STEP },
  async (_, step) => {
    const wholeMs = await timed(begin(step).finished);
    const earliest = 0.7 * Math.min(unlockMs, wholeMs);
    for (const point of await fc.sample(fc.noBias(fc.nat(1000)), { ...fuzzing(0), numRuns: KILLS_A_STEP })) {
      const { home, vault, temp, out, child, finished } = begin(step);
      await sleep(earliest + (point / 1000) * (wholeMs - earliest));
      child.kill('SIGKILL');
      const done = (await finished).code === 0;

      const strays = () => [home, temp, join(vault, 'files')].filter(existsSync).flatMap((each) => readdirSync(each));
      await expect.poll(() => strays().filter((name) => name.startsWith('.')), { timeout: 30_000 }).toEqual([]);
      expect(readdirSync(temp)).toEqual([]);
      const allowed = step === STEPS.unseal ? out : '/nothing';
      expect(findLeaks([home], [MARK]).filter(({ file }) => !file.startsWith(allowed))).toEqual([]);
      if (done && step !== STEPS.import) expect(existsSync(out)).toBe(true);

      const session = new Session(vault).use(await Vault.unlock(vault, PASSPHRASE));
      expect(session.vault.db.pragma('integrity_check', { simple: true })).toBe('ok');
      await step.recover((name, input) => byName[name].call(input, { ...unwatched, session }), out, done);
      session.lock();
      rmSync(home, { recursive: true });
    }
  },
);
