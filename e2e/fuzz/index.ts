// Runs every property test, and the kill test, for longer than `npm test` does. Usage: npm run fuzz -- [RUNS] [SEED]
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';

const [runs = '3000', seed = String(randomInt(2 ** 31))] = process.argv.slice(2);
console.log(`${runs} runs of each property, with the seed ${seed}.`);

const vitest = ['node_modules/vitest/vitest.mjs', 'run', '.property.test', 'e2e/faults/kill', '--testTimeout=1800000'];
const env = { TRAPSEAL_KILLS: '200', ...process.env, TRAPSEAL_FUZZ_RUNS: runs, TRAPSEAL_FUZZ_SEED: seed };
process.exitCode = spawnSync(process.execPath, vitest, { stdio: 'inherit', env }).status ?? 1;
