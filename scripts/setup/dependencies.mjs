import { cpSync, existsSync, lstatSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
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

/**
 * `npm install --global GIT-URL` builds in a temporary clone, links that clone to where the package belongs, and then
 * deletes it. This puts a real folder there, with the run-time dependencies, for npm to unpack the package into.
 */
export function mendGlobalGitInstall() {
  const {
    _PACOTE_NO_PREPARE_: isGitInstall,
    npm_config_global: global,
    npm_config_global_prefix: prefix,
  } = process.env;
  if (!isGitInstall || global !== 'true' || !prefix) return;
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', readJson('package.json').name);
  if (!lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink() || realpathSync(place) !== realpathSync(root))
    return;
  unlinkSync(place);
  for (const [path, { dev }] of Object.entries(readJson('package-lock.json').packages)) {
    if (path && !dev && existsSync(join(root, path))) cpSync(join(root, path), join(place, path), { recursive: true });
  }
}
