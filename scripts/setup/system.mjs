import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { isOnPath, run, Stop, say } from './shell.mjs';

const program = (name) => () => isOnPath(name);

let knownLibraries;
const library = (name) => () => {
  knownLibraries ??= spawnSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8' }).stdout;
  // Where there is no list to ask, assume the best.
  return knownLibraries?.includes(`${name} `) ?? true;
};

/** By purpose: Debian's name for a package, and how to tell on any Linux that it is there. */
const PACKAGES = {
  sandbox: { bubblewrap: program('bwrap') },
  window: {
    'libgtk-3-0t64 | libgtk-3-0': library('libgtk-3.so.0'),
    'libasound2t64 | libasound2': library('libasound.so.2'),
    libnss3: library('libnss3.so'),
    libgbm1: library('libgbm.so.1'),
    libxss1: library('libXss.so.1'),
    libxtst6: library('libXtst.so.6'),
    'fonts-dejavu-core': () => existsSync('/usr/share/fonts'),
  },
  archive: { 'p7zip-full': program('7za') },
  tests: {
    xvfb: program('Xvfb'),
    age: program('age'),
    strace: program('strace'),
    git: program('git'),
    procps: program('ps'),
    python3: program('python3'),
  },
  peers: { minisign: program('minisign'), time: program('time') },
};

/** Installs what is missing when root on Debian, and otherwise names it. Gives whether all is there. */
export function ensureSystemPackages(...purposes) {
  if (process.platform !== 'linux') return true;
  const missing = purposes
    .flatMap((purpose) => Object.entries(PACKAGES[purpose]))
    .flatMap(([name, isThere]) => (isThere() ? [] : [name]));
  if (missing.length === 0) return true;
  if (process.getuid() !== 0 || !isOnPath('apt-get')) {
    say('Some system packages are missing. On Debian or Ubuntu, this installs them:');
    console.error(`\n  sudo apt-get satisfy '${missing.join(', ')}'\n`);
    return false;
  }
  say(`Installing system packages: ${missing.join(', ')}.`);
  const options = { env: { DEBIAN_FRONTEND: 'noninteractive' }, stdio: ['ignore', 'ignore', 'inherit'] };
  // One source that is out of reach fails the update, though the others may have all that is needed.
  spawnSync('apt-get', ['update', '-qq'], { stdio: options.stdio });
  run('apt-get', ['satisfy', '-qqy', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=300', ...missing], options);
  return true;
}

export function requireSystemPackages(...purposes) {
  if (!ensureSystemPackages(...purposes)) throw new Stop('Install them, and try again.');
}
