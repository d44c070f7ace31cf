import { inChunks, linesWithEnds, NEWLINE } from '../main/base/bytes.ts';
import { CIPHER_OVERHEAD, type Vault } from './vault.ts';

const ROW_BYTES = 1024;
const READ_AT_ONCE = 1024;
/** An encrypted count of the rows that its piece takes. */
const HEAD_BYTES = 4 + CIPHER_OVERHEAD;

/**
 * One run's attempts, a line each, stored as they come so that a killed run loses none that was answered.
 *
 * A design could spell its input out in the lengths of its replies, and a locked vault shows the size of each row. So
 * lines that come together are encrypted as one piece, and cut into equal rows that do not show where a piece ends.
 */
export class AttemptRows {
  readonly #vault: Vault;
  readonly #run: string;
  readonly #place: string;

  constructor(vault: Vault, run: string) {
    this.#vault = vault;
    this.#run = run;
    this.#place = `attempts/${run}`;
  }

  #encrypt(lines: Buffer): Buffer {
    const overhead = HEAD_BYTES + CIPHER_OVERHEAD;
    const rows = Math.ceil((lines.length + overhead) / ROW_BYTES);
    const head = Buffer.alloc(4);
    head.writeUInt32BE(rows);
    const padded = Buffer.concat([lines], rows * ROW_BYTES - overhead);
    return Buffer.concat([this.#vault.encrypt(`${this.#place}/head`, head), this.#vault.encrypt(this.#place, padded)]);
  }

  /** Survives the death of the process. It does not wait for the disk: a power cut may cost the last few answers. */
  append(lines: string[]): void {
    const vault = this.#vault;
    const insert = vault.sql('INSERT INTO attempts (run, body) VALUES (?, ?)');
    const tally = vault.sql(
      'INSERT INTO answered VALUES (?, ?) ON CONFLICT DO UPDATE SET lines = lines + excluded.lines',
    );
    vault.db.exec('PRAGMA synchronous = NORMAL');
    try {
      vault.write(() => {
        for (const chunk of inChunks(lines)) {
          const piece = this.#encrypt(chunk);
          for (let at = 0; at < piece.length; at += ROW_BYTES)
            insert.run(this.#run, piece.subarray(at, at + ROW_BYTES));
        }
        tally.run(this.#run, lines.length);
      });
    } finally {
      vault.db.exec('PRAGMA synchronous = FULL');
    }
  }

  /** Read in batches, because an open cursor would block the connection across an await. */
  *#rows(): Generator<Buffer, undefined> {
    const select = this.#vault.sql<{ id: number; body: Buffer }>(
      `SELECT id, body FROM attempts WHERE run = ? AND id > ? ORDER BY id LIMIT ${READ_AT_ONCE}`,
    );
    for (let rows = select.all(this.#run, -1); rows.length > 0; rows = select.all(this.#run, rows.at(-1)?.id)) {
      for (const { body } of rows) yield body;
    }
  }

  /** Whole lines, as they came. */
  *chunks(): Generator<Buffer> {
    const rows = this.#rows();
    for (const first of rows) {
      const length = this.#vault.decrypt(`${this.#place}/head`, first.subarray(0, HEAD_BYTES)).readUInt32BE();
      const rest = Array.from({ length: length - 1 }, () => rows.next().value ?? Buffer.alloc(0));
      const padded = this.#vault.decrypt(this.#place, Buffer.concat([first.subarray(HEAD_BYTES), ...rest]));
      yield padded.subarray(0, padded.lastIndexOf(NEWLINE) + 1);
    }
  }

  *lines(): Generator<Buffer> {
    for (const chunk of this.chunks()) yield* linesWithEnds(chunk);
  }

  count(): number {
    return this.#vault.sql<number>('SELECT lines FROM answered WHERE run = ?').pluck().get(this.#run) ?? 0;
  }
}
