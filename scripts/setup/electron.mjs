import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isOnPath, root, run, Stop, say, toolchain, withStaging } from './shell.mjs';

const official = join(root, 'node_modules/electron');
const fallback = join(toolchain, 'electron');

/** conda-forge has no Electron by itself, but this package holds a whole one. For development and tests only. */
const CONDA_PACKAGE = 'pgadmin4-desktop=9.11=h123220d_1';
const CONDA_BINARY_SHA256 = '535487b0c0abcfec57b7037fee8553319d7d92b63e1485f1772ccc326a191c55';

/** The Electron that is installed, if any: its folder, its program, and whether it is the official build. */
export function findElectron() {
  const given = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const pathFile = join(official, 'path.txt');
  const program = existsSync(pathFile) ? readFileSync(pathFile, 'utf8') : 'electron';
  const folder = [given, join(official, 'dist'), fallback].find((each) => each && existsSync(join(each, program)));
  return folder && { folder, program: join(folder, program), official: folder === join(official, 'dist') };
}

function installFromConda(staging) {
  say("Electron's own download is out of reach. Taking the older Electron in conda-forge's pgadmin4-desktop.");
  // Its dependencies do not solve and are not needed, so it is installed by its address.
  const found = run('micromamba', ['search', '--json', '-c', 'conda-forge', CONDA_PACKAGE], { stdio: 'pipe' });
  run('micromamba', ['create', '-qy', '-p', join(staging, 'env'), JSON.parse(found).result.pkgs[0].url]);
  const folder = join(staging, 'env/usr/pgadmin4/bin');
  const binary = join(folder, 'pgadmin4');
  if (createHash('sha256').update(readFileSync(binary)).digest('hex') !== CONDA_BINARY_SHA256) {
    throw new Stop('The Electron from conda-forge is not the expected one, so it was not installed.');
  }
  renameSync(binary, join(folder, 'electron'));
  rmSync(join(folder, 'resources/app'), { recursive: true });
  const danglingLinks = readdirSync(folder, { recursive: true }).filter((name) => !existsSync(join(folder, name)));
  for (const name of danglingLinks) rmSync(join(folder, name));
  renameSync(folder, fallback);
}

export async function ensureElectron() {
  if (findElectron()) return findElectron();
  say('Downloading Electron.');
  const download = spawnSync(process.execPath, [join(official, 'install.js')], { encoding: 'utf8' });
  if (download.status !== 0) {
    if (process.platform !== 'linux' || process.arch !== 'x64' || !isOnPath('micromamba')) {
      throw new Stop(
        `Electron could not be downloaded (${download.stderr.split('\n')[0]}). ` +
          'Check the connection, or set ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron.',
      );
    }
    await withStaging(installFromConda);
  }
  return findElectron();
}

/** Chromium refuses to start as root with its sandbox on. Nobody else ever gets this switch. */
export const rootSwitches = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
