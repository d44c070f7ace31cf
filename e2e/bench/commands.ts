// Times the built command line, a process for each command, as a user meets it.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Vault } from '../../store/vault.ts';
import { itemsOf, writeLines } from './items.ts';
import { measure, median } from './measure.ts';

const CLI = process.env.TRAPSEAL_TEST_CLI ?? join(import.meta.dirname, '../../dist/cli.js');
const PASSPHRASE = 'a passphrase for the benchmark';

const DESIGNS = {
  'stream.cjs': `require('node:readline').createInterface({ input: process.stdin })
    .on('line', (line) => console.log(JSON.stringify({ id: JSON.parse(line).id, answer: 'open' })));`,
  'each.sh': '#!/bin/sh\necho open\n',
};

/** A folder with items, designs and a new vault. */
export function workplace(parent, size, shape) {
  const folder = mkdtempSync(join(parent, 'set-'));
  writeLines(join(folder, 'items.jsonl'), itemsOf(size, shape));
  mkdirSync(join(folder, 'design'));
  for (const [name, code] of Object.entries(DESIGNS))
    writeFileSync(join(folder, 'design', name), code, { mode: 0o755 });
  const env = { TRAPSEAL_VAULT: join(folder, 'vault'), TRAPSEAL_PASSPHRASE: PASSPHRASE };
  const time = (words) => measure(folder, [process.execPath, CLI, ...words.split(' ')], { env });
  time('init --name Keeper');
  return { folder, time, remove: () => rmSync(folder, { recursive: true }) };
}

/** Stretching the passphrase, which every command that uses the vault pays once. */
export async function unlockCost({ folder }) {
  const samples = [];
  while (samples.length < 5) {
    const start = performance.now();
    (await Vault.unlock(join(folder, 'vault'), PASSPHRASE)).close();
    samples.push({ seconds: (performance.now() - start) / 1000 });
  }
  return median(samples);
}

const SEALING = { import: 'import items.jsonl --set x', check: 'check x', seal: 'seal x --out x.trapset' };
export const SUBMIT_STREAM = 'submit x.trapset design --name stream --stream --out stream.trapsub -- node stream.cjs';
export const RUN_STREAM = 'run stream.trapsub --baseline --allow-stream --out stream.scorecard --force';

export const timeAll = ({ time }, commands) =>
  Object.fromEntries(Object.entries(commands).map(([name, words]) => [name, time(words)]));

/** Every command whose cost grows with the set. `unseal` has `runs` runs to judge again. */
export function timeCeremony(place, runs = 1) {
  const sealing = timeAll(place, SEALING);
  place.time(SUBMIT_STREAM);
  for (let more = runs - 1; more > 0; more--) place.time(RUN_STREAM);
  const costs = timeAll(place, {
    show: 'show x.trapset',
    'run, streamed': RUN_STREAM,
    record: 'record x.trapset --out x.traprecord',
    verify: 'verify x.traprecord stream.scorecard',
    baselines: 'baselines x.trapset',
    backup: 'backup --out x.trapbackup',
    unseal: 'unseal x.traprecord --out opened',
    export: 'export x.traprecord --out items.csv',
    inputs: 'inputs x.trapset --for harness --out inputs.jsonl',
    score: 'score x.trapset opened/items.jsonl --answer target --name harness --baseline --out harness.scorecard',
    reveal: 'reveal x.trapset --family plain --out x.trapreveal',
  });
  return { ...sealing, ...costs };
}

/** Seals and submits, and gives what times one run: streamed, or with a sandbox for each item. */
export function prepareRun(place, streamed) {
  timeAll(place, SEALING);
  place.time(streamed ? SUBMIT_STREAM : 'submit x.trapset design --name each --out each.trapsub -- sh each.sh');
  return () => place.time(streamed ? RUN_STREAM : 'run each.trapsub --baseline --out each.scorecard --force');
}
