import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { PASSPHRASE } from './vaults.ts';

/** `npm test` names the built program here. A single test file runs the source, which needs no build. */
export const CLI = process.env.TRAPSEAL_TEST_CLI ?? join(import.meta.dirname, '../../main/cli/bin.ts');

/** Starts the real command line. `finished` gives its exit code, its output and, under --json, the value. */
export function startCli(args, { vault, cwd, env, stdin = '' } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd,
    env: { ...process.env, TRAPSEAL_PASSPHRASE: PASSPHRASE, TRAPSEAL_VAULT: vault ?? '/nonexistent', ...env },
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
