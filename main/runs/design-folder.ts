import { createHash } from 'node:crypto';
import {
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
} from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import ignore, { type Ignore } from 'ignore';
import { databasePath } from '../../store/database.ts';
import { TrapsealError } from '../base/errors.ts';
import { repositoryRoot } from '../base/git.ts';
import { jsonLine } from '../base/json.ts';
import { LIMITS, tooLarge } from '../base/limits.ts';
import type { BlobInfo } from '../custody/envelope.ts';
import type { Part, Parts } from '../custody/parts.ts';
import { measured } from '../custody/signed-file.ts';

export interface DesignListing {
  files: { path: string; bytes: number; executable: boolean }[];
  leftOut: { path: string; reason: string }[];
  bytes: number;
}

interface Rules {
  folder: string;
  patterns: Ignore;
}

const slashed = (path: string) => path.split(sep).join('/');

function rulesIn(folder: string): Rules[] {
  const path = join(folder, '.gitignore');
  return existsSync(path) ? [{ folder, patterns: ignore({ ignorecase: false }).add(readFileSync(path, 'utf8')) }] : [];
}

/** The nearest `.gitignore` that has a say decides. */
function isIgnored(rules: Rules[], path: string, isFolder: boolean): boolean {
  const says = rules.map(({ folder, patterns }) =>
    patterns.test(slashed(relative(folder, path)) + (isFolder ? '/' : '')),
  );
  return says.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** The rules from above the design, less any that hide the design itself: it was asked for by name. */
function inheritedRules(design: string): Rules[] {
  const root = repositoryRoot(design);
  const rules: Rules[] = [];
  for (let folder = design; root && folder !== root; folder = dirname(folder))
    rules.unshift(...rulesIn(dirname(folder)));
  return rules.filter((each) => !isIgnored([each], design, true));
}

function reasonToLeaveOut(name: string, path: string): string | undefined {
  if (name === '.git') return 'git history';
  if (/^\.env(rc|\..*)?$|\.env$/i.test(name)) return 'may hold secrets';
  if (/\.trap(sub|share|record|backup)$|^\.trapseal-\d/.test(name)) return "Trapseal's own file";
  return existsSync(databasePath(path)) ? 'a vault' : undefined;
}

/** What a submission of this folder holds, and what it leaves out. */
export function listDesign(given: string): DesignListing {
  const design = resolve(given);
  if (!statSync(design).isDirectory())
    throw new TrapsealError('usage', `${given} is not a folder.`, "Give the design's folder.");
  const listing: DesignListing = { files: [], leftOut: [], bytes: 0 };
  const walk = (folder: string, inherited: Rules[]) => {
    const rules = [...inherited, ...rulesIn(folder)];
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const full = join(folder, entry.name);
      const path = slashed(relative(design, full));
      const reason =
        reasonToLeaveOut(entry.name, full) ??
        (isIgnored(rules, full, entry.isDirectory()) ? 'in .gitignore' : undefined) ??
        (entry.isFile() || entry.isDirectory() ? undefined : 'a link or special file') ??
        (isSafePath(path) ? undefined : 'a name that not every system can hold');
      if (reason) listing.leftOut.push({ path, reason });
      else if (entry.isDirectory()) walk(full, rules);
      else {
        const { size, mode } = statSync(full);
        listing.files.push({ path, bytes: size, executable: (mode & 0o100) !== 0 });
        listing.bytes += size;
        checkSize(listing.files.length, listing.bytes);
      }
    }
  };
  walk(design, inheritedRules(design));
  return listing;
}

function checkSize(files: number, bytes: number): void {
  if (files > LIMITS.submissionFiles) throw tooLarge('The design', LIMITS.submissionFiles, 'files');
  if (bytes > LIMITS.submissionBytes) throw tooLarge('The design', LIMITS.submissionBytes, 'bytes');
}

function isSafePath(path: string): boolean {
  const names = path.split('/');
  const unsafe = process.platform === 'win32' ? /[\\:\0]/ : /[\\\0]/;
  return (
    path.length <= 1024 &&
    names.length <= LIMITS.depth &&
    names.every((name) => name !== '' && name !== '.' && name !== '..' && !unsafe.test(name))
  );
}

export function* designParts(folder: string, { files }: DesignListing): Generator<Part> {
  for (const { path, bytes, executable } of files) {
    yield { name: path, length: bytes, executable, content: createReadStream(join(folder, path)) };
  }
}

/** Passes parts on. Once all have been read, `hash()` gives the folder's hash: one line a file, in order. */
export function hashingFolder(source: Parts): { parts: Parts; hash(): string } {
  const hash = createHash('sha256');
  async function* parts() {
    for await (const part of source) {
      const file: Partial<BlobInfo> = {};
      yield { ...part, content: measured(part.content, file) };
      hash.update(jsonLine([part.name, part.executable ?? false, file.sha256]));
    }
  }
  return { parts: parts(), hash: () => hash.digest('hex') };
}

/** Writes a stranger's files into an empty folder, and no more of them than were declared. */
export async function unpackDesign(
  parts: Parts,
  into: string,
  declared: { files: number; bytes: number },
): Promise<void> {
  const folders = new Set<string>();
  const seen = { files: 0, bytes: 0 };
  for await (const { name, length, executable, content } of parts) {
    if (!isSafePath(name)) throw new TrapsealError('refused', 'The submission names a file outside its own folder.');
    seen.files += 1;
    seen.bytes += length;
    if (seen.files > declared.files || seen.bytes > declared.bytes) {
      throw new TrapsealError('too-large', 'The submission holds more than it declares.');
    }
    const path = join(into, name);
    for (let folder = dirname(path); folder.length > into.length; folder = dirname(folder)) folders.add(folder);
    if (folders.size > LIMITS.submissionFiles) throw tooLarge('The design', LIMITS.submissionFiles, 'folders');
    try {
      mkdirSync(dirname(path), { recursive: true });
      await pipeline(content, createWriteStream(path, { flags: 'wx', mode: executable ? 0o755 : 0o644 }));
    } catch (error) {
      if (!['EEXIST', 'ENOTDIR', 'ENAMETOOLONG'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      throw new TrapsealError('refused', 'The submission names a file twice, or by a name that cannot be stored.');
    }
  }
}
