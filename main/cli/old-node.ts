import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };

const OLDEST = manifest.engines.node.replace('>=', '');

const FORWARDED = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGWINCH', 'SIGCONT'] as const;

/** Becomes the command, and leaves a shell behind that kills it if our end of a pipe closes without a word. */
const TETHER = '(read -r done <&3 || kill -9 $$) >/dev/null 2>&1 & exec "$0" "$@" 3<&-';

/** Not `localeCompare`, which takes several milliseconds to start. */
const rank = (version: string) => version.split('.', 2).reduce((sum, part) => sum * 1000 + Number(part), 0);

export const isNodeTooOld = (): boolean => rank(process.versions.node) < rank(OLDEST);

function explain(): void {
  const message = `Trapseal needs Node ${OLDEST} or later, and this is Node ${process.versions.node}.`;
  const hint = 'Install a newer Node. In a checkout, "npm run build" installs one for Trapseal alone.';
  console.error(`error: ${message}\nhint: ${hint}`);
  if (process.argv.includes('--json')) console.log(JSON.stringify({ error: { code: 'usage', message, hint } }));
  process.exitCode = 2;
}

/** Runs this command again on the Node that a checkout keeps, and passes for it in signals and exit status. */
export function rerunOnNewerNode(): void {
  const node = join(dirname(fileURLToPath(import.meta.url)), '../../.toolchain/node/bin/node');
  if (!existsSync(node)) {
    explain();
    return;
  }
  const { spawn }: typeof import('node:child_process') = createRequire(import.meta.url)('node:child_process');
  // Detached, or Ctrl-C would reach it twice: from the terminal and from us.
  const child = spawn('/bin/sh', ['-c', TETHER, node, ...process.argv.slice(1)], {
    stdio: ['inherit', 'inherit', 'inherit', 'pipe'],
    detached: true,
  });
  for (const signal of FORWARDED) process.on(signal, () => child.kill(signal));
  process.on('SIGTSTP', () => child.kill('SIGSTOP') && process.kill(process.pid, 'SIGSTOP'));
  const tether = (child.stdio[3] as Writable).on('error', () => {});
  child.on('exit', (code, signal) =>
    tether.end('\n', () => {
      if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
      process.exit(code ?? 1);
    }),
  );
}
