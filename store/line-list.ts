import { splitAtNewlines } from '../main/base/bytes.ts';
import { TrapsealError } from '../main/base/errors.ts';
import type { Vault } from './vault.ts';

const PAGE_BYTES = 256 * 1024;

export interface PageInfo {
  /** The key of the page's first slot. */
  first: number;
  slots: number;
  filled: number;
  /** Grows with every change to the page, so that a cache can tell what to read again. */
  revision: number;
}

/** Lines that are encrypted already and wait for `append`, so that a large import holds no lock while it reads. */
export interface PendingPage {
  slots: number;
  body: Buffer;
}

/**
 * An encrypted list of lines, each with a number as its lasting key. Lines are encrypted a page at a time, because
 * setting up the cipher costs more than a kilobyte of text does. A removed line leaves an empty slot.
 */
export class LineList {
  readonly #vault: Vault;
  readonly #name: string;

  constructor(vault: Vault, name: string) {
    this.#vault = vault;
    this.#name = name;
  }

  #encrypt(lines: string[]): Buffer {
    return this.#vault.encrypt(`pages/${this.#name}`, lines.join('\n'));
  }

  pages(): PageInfo[] {
    return this.#vault
      .sql<PageInfo>('SELECT first, slots, filled, revision FROM pages WHERE list = ? ORDER BY first')
      .all(this.#name);
  }

  /** One line for each slot of the page that starts at `first`; a removed line is empty. */
  readPage(first: number): Buffer[] {
    const row = this.#vault
      .sql<{ body: Buffer }>('SELECT body FROM pages WHERE list = ? AND first = ?')
      .get(this.#name, first);
    return row ? splitAtNewlines(this.#vault.decrypt(`pages/${this.#name}`, row.body)) : [];
  }

  *entries(): Generator<[key: number, line: Buffer]> {
    for (const { first } of this.pages()) {
      for (const [slot, line] of this.readPage(first).entries()) if (line.length > 0) yield [first + slot, line];
    }
  }

  get length(): number {
    return this.pages().reduce((sum, page) => sum + page.filled, 0);
  }

  /** Differs after any change. */
  get revision(): number {
    return this.pages().reduce((sum, page) => sum + page.revision, 0);
  }

  #pageOf(key: number): number {
    const page = this.#vault
      .sql<PageInfo>('SELECT first, slots FROM pages WHERE list = ? AND first <= ? ORDER BY first DESC LIMIT 1')
      .get(this.#name, key);
    if (!page || key >= page.first + page.slots) throw new TrapsealError('not-found', 'There is no such item.');
    return page.first;
  }

  get(key: number): Buffer | undefined {
    const first = this.#pageOf(key);
    const line = this.readPage(first)[key - first];
    return line?.length ? line : undefined;
  }

  /** Collects lines for `append`. */
  batch(): { add(line: string): void; finish(): PendingPage[] } {
    const pages: PendingPage[] = [];
    let lines: string[] = [];
    let size = 0;
    const finish = () => {
      if (lines.length > 0) pages.push({ slots: lines.length, body: this.#encrypt(lines) });
      lines = [];
      size = 0;
      return pages;
    };
    const add = (line: string) => {
      lines.push(line);
      size += line.length;
      if (size >= PAGE_BYTES) finish();
    };
    return { add, finish };
  }

  /** Returns the key of the first new line; the others follow it. */
  append(pending: PendingPage[]): number {
    return this.#vault.write(() => {
      const last = this.pages().at(-1);
      const start = last ? last.first + last.slots : 0;
      let first = start;
      for (const { slots, body } of pending) {
        this.#vault.sql('INSERT INTO pages VALUES (?, ?, ?, ?, 1, ?)').run(this.#name, first, slots, slots, body);
        first += slots;
      }
      return start;
    });
  }

  /** Replaces lines by key; `null` removes one. A removed key can be filled again, which undo relies on. */
  replace(changes: [key: number, line: string | null][]): void {
    this.#vault.write(() => {
      for (const [first, edits] of Map.groupBy(changes, ([key]) => this.#pageOf(key))) {
        const lines = this.readPage(first).map(String);
        for (const [key, line] of edits) lines[key - first] = line ?? '';
        this.#vault
          .sql('UPDATE pages SET body = ?, filled = ?, revision = revision + 1 WHERE list = ? AND first = ?')
          .run(this.#encrypt(lines), lines.filter(Boolean).length, this.#name, first);
      }
    });
  }

  clear(): void {
    this.#vault.sql('DELETE FROM pages WHERE list = ?').run(this.#name);
  }
}
