import { ROW_OVERHEAD, type Vault } from './vault.ts';

const READ_AT_ONCE = 256;

/** One run's attempts, each an encrypted line in its own row, so that a killed run loses none that was answered. */
export class AttemptRows {
  readonly #vault: Vault;
  readonly #run: string;

  constructor(vault: Vault, run: string) {
    this.#vault = vault;
    this.#run = run;
  }

  /** Survives the death of the process. It does not wait for the disk: a power cut may cost the last few answers. */
  put(rows: Iterable<[slot: number, line: string]>): void {
    const vault = this.#vault;
    const insert = vault.sql('INSERT INTO attempts VALUES (?, ?, ?)');
    vault.db.pragma('synchronous = NORMAL');
    try {
      vault.write(() => {
        for (const [slot, line] of rows) insert.run(this.#run, slot, vault.encrypt(`attempts/${this.#run}`, line));
      });
    } finally {
      vault.db.pragma('synchronous = FULL');
    }
  }

  /** In slot order. Read in batches, because an open cursor would block the connection across an await. */
  *lines(): Generator<Buffer> {
    const select = this.#vault.sql<{ slot: number; body: Buffer }>(
      `SELECT slot, body FROM attempts WHERE run = ? AND slot > ? ORDER BY slot LIMIT ${READ_AT_ONCE}`,
    );
    for (let rows = select.all(this.#run, -1); rows.length > 0; rows = select.all(this.#run, rows.at(-1)?.slot)) {
      for (const { body } of rows) yield this.#vault.decrypt(`attempts/${this.#run}`, body);
    }
  }

  size(): { rows: number; bytes: number } {
    return this.#vault
      .sql(`SELECT count(*) AS rows, total(length(body) - ${ROW_OVERHEAD}) AS bytes FROM attempts WHERE run = ?`)
      .get(this.#run) as { rows: number; bytes: number };
  }
}
