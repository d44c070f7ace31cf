import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { PASSPHRASE, tempFolder } from './vaults.ts';

/** `npm test` names the built program here. A single test file runs the source, which needs no build. */
export const CLI = process.env.TRAPSEAL_TEST_CLI ?? join(import.meta.dirname, '../../main/cli/bin.ts');

/** Node's arguments and variables for a command line that repeats neither its stretching nor its compiling. */
export const quickCli = {
  args: ['--require', join(import.meta.dirname, 'remembered-keys.cjs'), CLI],
  env: { TRAPSEAL_TEST_KEYS: tempFolder(), NODE_COMPILE_CACHE: tempFolder() },
};

/** Starts the real command line. `finished` gives its exit code, its output and, under --json, the value. */
export function startCli(args, { vault, cwd, env, stdin = '' } = {}) {
  const child = spawn(process.execPath, [...quickCli.args, ...args], {
    cwd,
    env: {
      ...process.env,
      ...quickCli.env,
      TRAPSEAL_PASSPHRASE: PASSPHRASE,
      TRAPSEAL_VAULT: vault ?? '/nonexistent',
      ...env,
    },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(stdin);
  const finished = new Promise((resolve) =>
    child.on('close', (code) =>
      resolve({
        code,
        ...output,
        get json() {
          return JSON.parse(output.stdout);
        },
      }),
    ),
  );
  return { child, finished };
}

export const trapseal = (args, options) => startCli(args, options).finished;
