import { lstatSync, opendirSync, readdirSync, readFileSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { MB } from '../base/limits.ts';
import type { Allowance } from './spec.ts';

/** An empty file takes room too. */
const ENTRY_BYTES = 4096;

const megabytes = (bytes: number) => `${Math.round(bytes / MB).toLocaleString('en')} MB`;
const wroteTooMuch = (limit: number) => `it wrote more than ${megabytes(limit)}`;

/** Processes and their files vanish while they are being counted. */
export function unlessGone<T>(read: () => T, otherwise: T): T {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

function usedOnFileSystem(path: string): number {
  const { blocks, bfree, bsize, files, ffree } = statfsSync(path);
  return (blocks - bfree) * bsize + (files - ffree) * ENTRY_BYTES;
}

/** The size of a file or folder, counted no further than `most`. What cannot be read counts as endless. */
export function sizeOf(path: string, most: number): number {
  try {
    const found = lstatSync(path);
    if (!found.isDirectory()) return ENTRY_BYTES + found.size;
    const folder = opendirSync(path);
    let size = ENTRY_BYTES;
    for (let entry = folder.readSync(); entry && size <= most; entry = folder.readSync()) {
      size += sizeOf(join(path, entry.name), most - size);
    }
    folder.closeSync();
    return size;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? 0 : Number.POSITIVE_INFINITY;
  }
}

/** Watches a folder that shares its file system with others. It is walked only once the whole has grown enough. */
export function watchFolder(path: string, limit: number): () => string | undefined {
  const before = usedOnFileSystem(path);
  return () => {
    const grown = unlessGone(() => usedOnFileSystem(path), before) - before;
    return grown > limit && sizeOf(path, limit) > limit ? wroteTooMuch(limit) : undefined;
  };
}

function memoryOf(status: string): number {
  const amounts = unlessGone(() => readFileSync(status, 'latin1'), '').matchAll(/^Rss(?:Anon|Shmem):\s+(\d+)/gm);
  return [...amounts].reduce((sum, [, kilobytes]) => sum + Number(kilobytes) * 1024, 0);
}

/** Limits on single processes and files do not add up, so a sandbox is also measured as a whole, from its root. */
export function excessInside(root: string, { scratchBytes, memoryBytes, processes }: Allowance): string | undefined {
  // Until the sandbox is set up, its root is still the computer's.
  if (unlessGone(() => statSync(root).dev === statSync('/').dev, true)) return undefined;
  if (unlessGone(() => usedOnFileSystem(root), 0) > scratchBytes) return wroteTooMuch(scratchBytes);
  const pids = unlessGone(() => readdirSync(join(root, 'proc')), []).filter((name) => /^\d+$/.test(name));
  if (pids.length > processes) return `it started more than ${processes} processes`;
  const memory = pids.reduce((sum, pid) => sum + memoryOf(join(root, 'proc', pid, 'status')), 0);
  return memory > memoryBytes ? `it used more than ${megabytes(memoryBytes)} of memory` : undefined;
}
