import type { Vault } from './vault.ts';

/** Encrypted JSON values. The collection's name and the keys are stored in the clear: use hashes or random ids. */
export class Documents<T> {
  readonly #vault: Vault;
  readonly #collection: string;

  constructor(vault: Vault, collection: string) {
    this.#vault = vault;
    this.#collection = collection;
  }

  #place(key: string): string {
    return `documents/${this.#collection}/${key}`;
  }

  #decode({ key, body }: { key: string; body: Buffer }): T {
    return JSON.parse(this.#vault.decrypt(this.#place(key), body).toString());
  }

  get(key: string): T | undefined {
    const row = this.#vault
      .sql<{ key: string; body: Buffer }>('SELECT key, body FROM documents WHERE collection = ? AND key = ?')
      .get(this.#collection, key);
    return row && this.#decode(row);
  }

  /** In the order in which they were first stored. */
  entries(): [key: string, value: T][] {
    return this.#vault
      .sql<{ key: string; body: Buffer }>('SELECT key, body FROM documents WHERE collection = ? ORDER BY rowid')
      .all(this.#collection)
      .map((row) => [row.key, this.#decode(row)]);
  }

  put(key: string, value: T): void {
    this.#vault
      .sql('INSERT INTO documents VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body')
      .run(this.#collection, key, this.#vault.encrypt(this.#place(key), JSON.stringify(value)));
  }

  delete(key: string): void {
    this.#vault.sql('DELETE FROM documents WHERE collection = ? AND key = ?').run(this.#collection, key);
  }
}
