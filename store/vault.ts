import {
  createCipheriv,
  createDecipheriv,
  createSecretKey,
  type KeyObject,
  randomBytes,
  randomFillSync,
} from 'node:crypto';
import { resolve } from 'node:path';
import type { Statement } from 'better-sqlite3';
import { TrapsealError } from '../main/base/errors.ts';
import { parseJson } from '../main/base/json.ts';
import { type Database, openDatabase, ownerJson, peek } from './database.ts';
import { stretchingSchema, unwrap, type Wrapped, wrap } from './passphrase.ts';

const ROW_KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
/** How many bytes `encrypt` adds. */
export const CIPHER_OVERHEAD = NONCE_BYTES + TAG_BYTES;

const noVault = (dir: string) =>
  new TrapsealError('no-vault', `There is no identity in ${dir}.`, 'Make one with: trapseal init --name NAME');

const taken = (dir: string) =>
  new TrapsealError('exists', `${dir} already holds an identity.`, 'Use --vault DIR to make another elsewhere.');

function wrappedKeys(db: Database): Wrapped {
  const row = db.prepare('SELECT stretching, keys FROM owner').get() as { stretching: string; keys: Buffer };
  return { stretching: parseJson(stretchingSchema, row.stretching, 'the vault'), box: row.keys };
}

/** An unlocked vault: a database, and the key that its rows are encrypted under. */
export class Vault {
  readonly dir: string;
  readonly db: Database;
  /** The row key, then the owner's secret keys. */
  readonly #keys: Buffer;
  readonly #rowKey: KeyObject;
  readonly #statements = new Map<string, Statement>();
  readonly #memos = new Map<string, unknown>();

  private constructor(dir: string, keys: Buffer) {
    this.dir = resolve(dir);
    this.db = openDatabase(dir);
    this.#keys = keys;
    this.#rowKey = createSecretKey(keys.subarray(0, ROW_KEY_BYTES));
  }

  static async create(dir: string, passphrase: string, person: string, secretKeys: Uint8Array): Promise<Vault> {
    Vault.assertAbsent(dir);
    const keys = Buffer.concat([randomBytes(ROW_KEY_BYTES), secretKeys]);
    const { stretching, box } = await wrap(keys, passphrase);
    const vault = new Vault(dir, keys);
    const insert = vault.sql('INSERT OR IGNORE INTO owner VALUES (1, ?, ?, ?)');
    if (insert.run(person, JSON.stringify(stretching), box).changes === 1) return vault;
    vault.close();
    throw taken(dir);
  }

  static async unlock(dir: string, passphrase: string): Promise<Vault> {
    const wrapped = peek(dir, (db) => (ownerJson(db) ? wrappedKeys(db) : undefined));
    if (!wrapped) throw noVault(dir);
    return new Vault(dir, await unwrap(wrapped, passphrase));
  }

  static assertExists(dir: string): void {
    if (!peek(dir, ownerJson)) throw noVault(dir);
  }

  static assertAbsent(dir: string): void {
    if (peek(dir, ownerJson)) throw taken(dir);
  }

  get secretKeys(): Buffer {
    return this.#keys.subarray(ROW_KEY_BYTES);
  }

  /** The keys under the passphrase, and as they are. A backup carries the first and is encrypted from the second. */
  backupKeys(): { wrapped: Wrapped; keys: Buffer } {
    return { wrapped: wrappedKeys(this.db), keys: this.#keys };
  }

  async changePassphrase(current: string, next: string): Promise<void> {
    const { stretching, box } = await wrap(await unwrap(wrappedKeys(this.db), current), next);
    // The old passphrase must not open a copy of the keys that lingers in a free page or the log.
    this.db.pragma('secure_delete = ON');
    this.sql('UPDATE owner SET stretching = ?, keys = ?').run(JSON.stringify(stretching), box);
    this.db.pragma('wal_checkpoint(TRUNCATE)');
    this.db.pragma('secure_delete = OFF');
  }

  sql<Row = unknown>(text: string): Statement<unknown[], Row> {
    if (!this.#statements.has(text)) this.#statements.set(text, this.db.prepare(text));
    return this.#statements.get(text) as Statement<unknown[], Row>;
  }

  /** One all-or-nothing write. It takes the lock first, so what `change` reads still holds when it writes. */
  write<T>(change: () => T): T {
    return this.db.transaction(change).immediate();
  }

  /** Keeps something derived from the vault in memory until it locks. */
  memo<T>(name: string, make: () => T): T {
    if (!this.#memos.has(name)) this.#memos.set(name, make());
    return this.#memos.get(name) as T;
  }

  /** `place` is authenticated, so a row cannot be moved to another. */
  encrypt(place: string, plain: Buffer | string): Buffer {
    const nonce = randomFillSync(Buffer.allocUnsafe(NONCE_BYTES));
    const cipher = createCipheriv('aes-256-gcm', this.#rowKey, nonce).setAAD(Buffer.from(place));
    return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
  }

  tryDecrypt(place: string, row: Buffer): Buffer | undefined {
    try {
      const decipher = createDecipheriv('aes-256-gcm', this.#rowKey, row.subarray(0, NONCE_BYTES), {
        authTagLength: TAG_BYTES,
      });
      decipher.setAAD(Buffer.from(place)).setAuthTag(row.subarray(-TAG_BYTES));
      const plain = decipher.update(row.subarray(NONCE_BYTES, -TAG_BYTES));
      decipher.final();
      return plain;
    } catch {
      return undefined;
    }
  }

  decrypt(place: string, row: Buffer): Buffer {
    const plain = this.tryDecrypt(place, row);
    if (plain) return plain;
    throw new TrapsealError('damaged', 'A row of the vault is damaged.', 'Restore the vault from a backup.');
  }

  close(): void {
    this.db.close();
    this.#keys.fill(0);
    this.#memos.clear();
  }
}
