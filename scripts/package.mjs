import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runTool } from './setup/dependencies.mjs';
import { ensureElectron } from './setup/electron.mjs';
import { say } from './setup/shell.mjs';
import { requireSystemPackages } from './setup/system.mjs';

/** electron-builder downloads the tools for most targets. Where Electron itself was out of reach, so are they. */
function offlineArguments(folder, args) {
  const version = readFileSync(join(folder, 'version'), 'utf8').trim();
  say(`Packaging with the Electron ${version} in ${folder}. Build releases with the official one.`);
  const targets = args.some((argument) => /^--(linux|mac|win|dir)$/.test(argument)) ? [] : ['--linux', 'tar.gz'];
  return [...targets, `-c.electronDist=${folder}`, `-c.electronVersion=${version}`];
}

/** Packages what is in `dist`. The arguments are electron-builder's. */
export async function packageBuild(args, options) {
  const { folder, official } = await ensureElectron();
  if (official) return runTool('electron-builder', [...args, '--publish=never'], options);
  requireSystemPackages('archive');
  runTool('electron-builder', [...args, ...offlineArguments(folder, args), '--publish=never'], {
    ...options,
    env: { ELECTRON_BUILDER_7ZIP_PATH: '/usr/bin/7za', ELECTRON_BUILDER_COMPRESSION_LEVEL: '1', ...options?.env },
  });
}
