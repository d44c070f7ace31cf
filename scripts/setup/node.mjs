import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { isOnPath, run, Stop, say, toolchain, withStaging } from './shell.mjs';

/** Tests and tools run the TypeScript source as it is. The built program needs less: see `engines`. */
const MAJOR = 24;

const folder = join(toolchain, 'node');
const program = join(folder, 'bin/node');

const cannotInstall = (reason) =>
  new Stop(`Node ${MAJOR} or later is needed, and ${reason}. Install it from https://nodejs.org and try again.`);

async function download(url) {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw cannotInstall(`${url} could not be downloaded`);
  return Buffer.from(await response.arrayBuffer());
}

async function unpackOfficialBuild(into) {
  const releases = `${process.env.NODEJS_ORG_MIRROR ?? 'https://nodejs.org/dist'}/latest-v${MAJOR}.x`;
  const sums = String(await download(`${releases}/SHASUMS256.txt`));
  const [, sum, name] =
    sums.match(new RegExp(`^(\\w+) +(\\S+-${process.platform}-${process.arch}.tar.gz)$`, 'm')) ?? [];
  if (!name) throw cannotInstall('it cannot be fetched for this system');
  const archive = await download(`${releases}/${name}`);
  if (createHash('sha256').update(archive).digest('hex') !== sum) throw cannotInstall('its download was damaged');
  mkdirSync(into);
  run('tar', ['-xzf', '-', '--strip-components=1', '-C', into], { input: archive, stdio: 'pipe' });
}

/** The path of a new enough Node: this one, or one that is kept in the checkout. */
export async function ensureNode() {
  if (Number.parseInt(process.versions.node, 10) >= MAJOR) return process.execPath;
  if (existsSync(program)) return program;
  say(`This is Node ${process.versions.node}. Installing Node ${MAJOR} into .toolchain, for this checkout alone.`);
  await withStaging(async (staging) => {
    const staged = join(staging, 'node');
    if (isOnPath('micromamba'))
      run('micromamba', ['create', '-qy', '-c', 'conda-forge', '-p', staged, `nodejs=${MAJOR}`]);
    else await unpackOfficialBuild(staged);
    renameSync(staged, folder);
  });
  return program;
}
