import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { npm, root, run, say } from './shell.mjs';

const readJson = (...parts) => JSON.parse(readFileSync(join(root, ...parts), 'utf8'));

/** npm lists what it has installed in the same form as the lock file. */
function matchLockFile() {
  if (!existsSync(join(root, 'node_modules/.package-lock.json'))) return false;
  const installed = readJson('node_modules/.package-lock.json').packages;
  return Object.entries(readJson('package-lock.json').packages).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

export function ensureDependencies() {
  if (matchLockFile()) return;
  say('Installing dependencies.');
  // No dependency needs its install script. The other flags undo settings that an outer npm command hands down.
  npm(['ci', '--ignore-scripts', '--include=dev', '--no-global', '--no-dry-run', `--prefix=${root}`], {
    stdio: ['ignore', 2, 2],
  });
}

/** Runs the program of an installed package on this Node. */
export function runTool(packageName, args, options) {
  const { bin } = readJson('node_modules', packageName, 'package.json');
  const script = typeof bin === 'string' ? bin : (bin[packageName] ?? Object.values(bin)[0]);
  run(process.execPath, [join(root, 'node_modules', packageName, script), ...args], options);
}
