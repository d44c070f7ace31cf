import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { TrapsealError } from '../base/errors.ts';
import { isRecord, type Json } from '../base/json.ts';
import { LIMITS, tooLarge } from '../base/limits.ts';
import { isWithin } from '../base/paths.ts';
import type { Files, TaskFile } from './task.ts';

const NEVER_PACKED = new Set(['.git', '.DS_Store', '__pycache__']);

function packFile(bytes: Buffer, executable: boolean): TaskFile {
  if (!isUtf8(bytes)) return { base64: bytes.toString('base64'), ...(executable && { executable }) };
  return executable ? { text: bytes.toString(), executable } : bytes.toString();
}

/** A folder's files, or one file, as a task holds them. */
export function readFiles(path: string): Files {
  const files: Files = {};
  let room = LIMITS.itemBytes;
  const take = (file: string, name: string) => {
    const { size, mode } = statSync(file);
    room -= size;
    if (room < 0) throw tooLarge(`The content of ${path}`, LIMITS.itemBytes, 'bytes');
    files[name] = packFile(readFileSync(file), (mode & 0o100) !== 0);
  };
  const walk = (folder: string, prefix: string) => {
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const inner = join(folder, entry.name);
      if (NEVER_PACKED.has(entry.name)) continue;
      if (entry.isDirectory()) walk(inner, `${prefix}${entry.name}/`);
      else if (entry.isFile()) take(inner, prefix + entry.name);
      else throw new TrapsealError('bad-input', `${inner} is a link or a special file.`, 'Put a real file there.');
    }
  };
  if (statSync(path).isFile()) take(path, basename(path));
  else walk(path, '');
  return files;
}

/** Someone else's set file must not be able to pull in the importer's private files. */
function readBeside(base: string, name: string): Files {
  const path = resolve(base, name);
  if (!existsSync(path)) {
    throw new TrapsealError('not-found', `There is no file or folder at ${path}.`, 'Paths start at the set file.');
  }
  if (!isWithin(realpathSync(path), realpathSync(base))) {
    throw new TrapsealError('bad-input', `${path} lies outside ${resolve(base)}.`, 'Move it beside the set file.');
  }
  return readFiles(path);
}

/**
 * In a set file, any `files` of a task may be a path, or a list of paths and inline files that are laid over each
 * other. This puts their content in, and notes each path that it read in `read`.
 */
export function inlineTaskFiles(task: Record<string, Json>, base: string, read?: Set<string>): Record<string, Json> {
  const inline = (owner: Json): Json => {
    if (!isRecord(owner) || !(typeof owner.files === 'string' || Array.isArray(owner.files))) return owner;
    const layers = [owner.files].flat().map((layer) => {
      if (typeof layer !== 'string') return layer;
      read?.add(resolve(base, layer));
      return readBeside(base, layer);
    });
    return { ...owner, files: Object.assign({}, ...layers) };
  };
  const whole = { ...(inline(task) as Record<string, Json>) };
  for (const part of ['oracle', 'tools', 'generator']) if (whole[part]) whole[part] = inline(whole[part]);
  if (Array.isArray(whole.references)) whole.references = whole.references.map(inline);
  return whole;
}
