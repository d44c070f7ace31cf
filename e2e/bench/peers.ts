import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npm, toolchain } from '../../scripts/setup/shell.mjs';
import { itemsOf, writeLines } from './items.ts';
import { measure, medianOf } from './measure.ts';

const PROMPTFOO = join(toolchain, 'peers/node_modules/.bin/promptfoo');

/** Hashing, encrypting and signing the same bytes by hand. */
export function byHand(folder, file) {
  const sh = (command) => String(execFileSync('sh', ['-c', command], { cwd: folder, stdio: 'pipe' })).trim();
  const recipient = sh('minisign -GWf -p sign.pub -s sign.key >/dev/null && age-keygen | age-keygen -y');
  const chain = `sha256sum ${file} && age -r ${recipient} -o by-hand.age ${file} && minisign -S -s sign.key -m by-hand.age`;
  return medianOf(3, () => measure(folder, ['sh', '-c', chain]));
}

/** One `equals` assertion an item, at its default concurrency. It tries to report home, so it gets no network. */
export function promptfoo(folder, size, provider) {
  if (!existsSync(PROMPTFOO)) npm(['install', '--prefix', join(toolchain, 'peers'), 'promptfoo@0.126']);
  const tests = [...itemsOf(size)]
    .slice(1)
    .map(({ input, target }) => ({ vars: { input }, assert: [{ type: 'equals', value: target }] }));
  const config = {
    prompts: ['{{input}}'],
    providers: [provider],
    tests: `file://${writeLines(join(folder, 'tests.jsonl'), tests)}`,
  };
  writeFileSync(join(folder, 'promptfoo.json'), JSON.stringify(config));
  const env = {
    HOME: mkdtempSync(join(folder, 'home-')),
    PROMPTFOO_DISABLE_TELEMETRY: '1',
    PROMPTFOO_DISABLE_UPDATE: '1',
  };
  const command = ['unshare', '-rn', process.execPath, PROMPTFOO, 'eval', '--no-cache', '-c', 'promptfoo.json'];
  // It exits with 100 when an assertion fails.
  return measure(folder, command, { env, allow: [0, 100] });
}
