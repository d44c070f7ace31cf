import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeScratch, type Scratch } from '../base/scratch.ts';
import { SYSTEM_PATH } from './paths.ts';

export const DEVICES = ['null', 'zero', 'random', 'urandom'];

const SYSTEM_DEVICES: Scratch = { path: '/dev', remove() {} };

/**
 * The folder to take a sandbox's device files from. They cannot be mounted read-only, so a design run by their owner,
 * root, could change their modes and dates for the whole computer. Root therefore lends it copies.
 */
export function deviceFolder(): Scratch {
  if (process.getuid?.() !== 0) return SYSTEM_DEVICES;
  const copies = makeScratch();
  try {
    const options = { env: { PATH: SYSTEM_PATH.join(':') }, stdio: 'ignore' } as const;
    execFileSync('cp', ['-a', ...DEVICES.map((name) => join('/dev', name)), copies.path], options);
    readFileSync(join(copies.path, 'null'));
    return copies;
  } catch {
    // Not every container may make devices, and not every temporary folder may hold them.
    copies.remove();
    return SYSTEM_DEVICES;
  }
}
