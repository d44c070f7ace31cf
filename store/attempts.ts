import { inChunks, linesWithEnds, NEWLINE } from '../main/base/bytes.ts';
import type { Vault } from './vault.ts';

const READ_AT_ONCE = 32;
const LEAST_ROW_BYTES = 1024;

/** A row's size shows in a locked vault, and a design could spell its input out in the lengths of its replies. */
const padded = (lines: Buffer) =>
  Buffer.concat([lines], Math.max(LEAST_ROW_BYTES, 2 ** Math.ceil(Math.log2(lines.length))));
const unpadded = (row: Buffer) => row.subarray(0, row.lastIndexOf(NEWLINE) + 1);

/**
 * One run's attempts, a line each, stored as they come so that a killed run loses none that was answered. Lines that
 * come together share an encrypted row, because setting up the cipher costs more than a line does.
 */
export class AttemptRows {
  readonly #vault: Vault;
  readonly #run: string;

  constructor(vault: Vault, run: string) {
    this.#vault = vault;
    this.#run = run;
  }

  /** Survives the death of the process. It does not wait for the disk: a power cut may cost the last few answers. */
  append(lines: string[]): void {
    const vault = this.#vault;
    const insert = vault.sql('INSERT INTO attempts (run, lines, body) VALUES (?, ?, ?)');
    vault.db.exec('PRAGMA synchronous = NORMAL');
    try {
      vault.write(() => {
        for (const chunk of inChunks(lines)) {
          insert.run(
            this.#run,
            [...linesWithEnds(chunk)].length,
            vault.encrypt(`attempts/${this.#run}`, padded(chunk)),
          );
        }
      });
    } finally {
      vault.db.exec('PRAGMA synchronous = FULL');
    }
  }

  /** Whole lines, as they came. Read in batches, because an open cursor would block the connection across an await. */
  *chunks(): Generator<Buffer> {
    const select = this.#vault.sql<{ id: number; body: Buffer }>(
      `SELECT id, body FROM attempts WHERE run = ? AND id > ? ORDER BY id LIMIT ${READ_AT_ONCE}`,
    );
    for (let rows = select.all(this.#run, -1); rows.length > 0; rows = select.all(this.#run, rows.at(-1)?.id)) {
      for (const { body } of rows) yield unpadded(this.#vault.decrypt(`attempts/${this.#run}`, body));
    }
  }

  *lines(): Generator<Buffer> {
    for (const chunk of this.chunks()) yield* linesWithEnds(chunk);
  }

  count(): number {
    return this.#vault.sql<number>('SELECT total(lines) FROM attempts WHERE run = ?').pluck().get(this.#run) ?? 0;
  }
}
