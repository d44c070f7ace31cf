import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Chunks } from '../main/base/bytes.ts';
import { writeOutput } from '../main/base/output.ts';
import type { Database } from './database.ts';
import type { Vault } from './vault.ts';

export const BODIES_FOLDER = 'files';
const DAY_MS = 24 * 60 * 60 * 1000;

/** A Trapseal file in the vault. Its blobs are ciphertext already, and too large for a row, so they lie beside. */
export interface FileRow {
  id: string;
  kind: string;
  commit: string;
  body: string | null;
  envelope: Buffer;
}

export const bodyPath = (vault: Vault, body: string): string => join(vault.dir, BODIES_FOLDER, body);

export const bodiesInUse = (db: Database): string[] =>
  db.prepare<[], string>('SELECT body FROM files WHERE body NOT NULL').pluck().all();

/** A crash can leave a body without its row. A young one may still be on its way in, from another process. */
function sweepBodies(vault: Vault): void {
  const used = new Set(bodiesInUse(vault.db));
  for (const body of readdirSync(bodyPath(vault, ''))) {
    const changed = used.has(body) ? undefined : statSync(bodyPath(vault, body), { throwIfNoEntry: false })?.ctimeMs;
    if (changed && changed < Date.now() - DAY_MS) rmSync(bodyPath(vault, body), { recursive: true, force: true });
  }
}

/** Puts a body on the disk, then lets `link` store its row. A body that gets no row is removed. */
export async function withBody<T>(vault: Vault, content: Chunks, link: (body: string) => T): Promise<T> {
  mkdirSync(bodyPath(vault, ''), { recursive: true });
  sweepBodies(vault);
  const body = randomUUID();
  await writeOutput({ out: bodyPath(vault, body) }, content, 0o600);
  try {
    return vault.write(() => link(body));
  } finally {
    if (!vault.sql('SELECT 1 FROM files WHERE body = ?').get(body)) rmSync(bodyPath(vault, body));
  }
}

export function insertFile(vault: Vault, { id, kind, commit, body, envelope }: FileRow): void {
  vault.sql('INSERT OR IGNORE INTO files VALUES (?, ?, ?, ?, ?)').run(id, kind, commit, body, envelope);
}

const SELECT = 'SELECT id, kind, set_commit AS "commit", body, envelope FROM files';

export const filesStartingWith = (vault: Vault, kind: string, prefix: string): FileRow[] =>
  vault.sql<FileRow>(`${SELECT} WHERE id >= ? AND id < ? AND kind = ? ORDER BY rowid`).all(prefix, `${prefix}g`, kind);

export const filesOfSet = (vault: Vault, kind: string, commit: string): FileRow[] =>
  vault.sql<FileRow>(`${SELECT} WHERE set_commit = ? AND kind = ? ORDER BY rowid`).all(commit, kind);
