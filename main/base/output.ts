import { createWriteStream, existsSync, mkdirSync, readdirSync, renameSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { CHUNK_BYTES, type Chunks } from './bytes.ts';
import { TrapsealError } from './errors.ts';
import { isScratchName, withScratch } from './scratch.ts';
import { allEnded } from './work.ts';

/** Where an operation writes. Nothing is replaced without `force`. */
export interface Destination {
  out: string;
  force?: boolean;
}

const exists = (out: string) =>
  new TrapsealError('exists', `${out} already exists.`, 'Choose another name, or pass --force to replace it.');

/** Call before work that cannot be undone, so that a bad destination costs nothing. */
export function checkFileDestination({ out, force }: Destination): void {
  const found = statSync(out, { throwIfNoEntry: false });
  if (found && !found.isFile()) throw new TrapsealError('usage', `${out} is not a file.`, 'Give a file name.');
  if (found && !force) throw exists(out);
  mkdirSync(dirname(resolve(out)), { recursive: true });
}

export const holdsFiles = (folder: string): boolean => existsSync(folder) && !readdirSync(folder).every(isScratchName);

export function checkFolderDestination({ out, force }: Destination): void {
  const found = statSync(out, { throwIfNoEntry: false });
  if (found && !found.isDirectory()) throw new TrapsealError('exists', `${out} is a file.`, 'Give a folder name.');
  if (!force && holdsFiles(out)) throw exists(out);
  mkdirSync(dirname(resolve(out)), { recursive: true });
}

/** Writes a new file through to the disk. Users' files go through `writeOutput`, which is atomic. */
export async function writeDurably(path: string, content: Chunks | string, mode = 0o666): Promise<void> {
  const file = createWriteStream(path, { flags: 'wx', mode, flush: true, highWaterMark: 4 * CHUNK_BYTES });
  await pipeline(typeof content === 'string' ? [content] : content, file);
}

/** Writes new files through to the disk. Each is made while the one before it still waits for the disk. */
export async function writeAllDurably(folder: string, files: Iterable<[string, Chunks | string]>) {
  const writes: Promise<void>[] = [];
  for (const [name, content] of files) {
    const source = Readable.from(content, { highWaterMark: 1 });
    const write = writeDurably(join(folder, name), source, 0o600);
    writes.push(write);
    const [made] = await Promise.allSettled([Promise.race([write, finished(source)])]);
    if (made.status === 'rejected') break;
  }
  await allEnded(writes);
}

async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

/** The file appears whole or not at all. Returns its absolute path. */
export async function writeOutput(destination: Destination, content: Chunks | string, mode?: number): Promise<string> {
  checkFileDestination(destination);
  const out = resolve(destination.out);
  await withScratch(async (scratch) => {
    await writeDurably(join(scratch, 'file'), content, mode);
    checkFileDestination(destination);
    renameSync(join(scratch, 'file'), out);
  }, dirname(out));
  await syncFolder(dirname(out));
  return out;
}

/**
 * A new folder appears whole or not at all. One that exists may be another disk, chosen to keep plain text off this
 * one, so its files are made inside it and then moved up. With `force`, those of the same names are replaced.
 */
export async function writeOutputFolder(
  destination: Destination,
  fill: (folder: string) => Promise<void>,
): Promise<string> {
  checkFolderDestination(destination);
  const out = resolve(destination.out);
  const place = existsSync(out) ? out : dirname(out);
  await withScratch(async (scratch) => {
    const staged = join(scratch, 'folder');
    mkdirSync(staged, { mode: 0o700 });
    await fill(staged);
    checkFolderDestination(destination);
    if (!existsSync(out)) return renameSync(staged, out);
    for (const name of readdirSync(staged).sort()) renameSync(join(staged, name), join(out, name));
  }, place);
  await syncFolder(place);
  return out;
}
