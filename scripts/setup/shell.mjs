import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const toolchain = join(root, '.toolchain');

/** A failure whose message is all that the user needs. */
export class Stop extends Error {
  constructor(message, exitCode = 1) {
    super(message);
    this.exitCode = exitCode;
  }
}

export const say = (message) => console.error(`trapseal: ${message}`);

export const isOnPath = (program) =>
  (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));

/** Runs a program in the checkout, and stops if it fails. With `stdio: 'pipe'` it gives the output. */
export function run(program, args, { env, ...options } = {}) {
  const { status, error, stdout } = spawnSync(program, args, {
    cwd: root,
    stdio: 'inherit',
    encoding: 'utf8',
    env: { ...process.env, ...env },
    ...options,
  });
  if (error) throw new Stop(`${program} could not be started (${error.code}).`);
  if (status !== 0)
    throw new Stop(`${[program, ...args].map((part) => basename(part)).join(' ')} failed.`, status ?? 1);
  return stdout;
}

/** npm names its own script here, which spares Windows a shell. */
export const npm = (args, options) =>
  process.env.npm_execpath?.endsWith('npm-cli.js')
    ? run(process.execPath, [process.env.npm_execpath, ...args], options)
    : run('npm', args, options);

/** A tool is put together here and then moved into place, so one that was interrupted never looks installed. */
export async function withStaging(fill) {
  mkdirSync(toolchain, { recursive: true });
  const staging = mkdtempSync(join(toolchain, 'staging-'));
  try {
    await fill(staging);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
