import { createHash, randomBytes } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { AttemptRows } from '../../store/attempts.ts';
import { Documents } from '../../store/documents.ts';
import type { Vault } from '../../store/vault.ts';
import { inChunks } from '../base/bytes.ts';
import { TrapsealError } from '../base/errors.ts';
import { parseJson } from '../base/json.ts';
import { breathe, type Work } from '../base/work.ts';
import type { OpenSet, SetOutline } from '../custody/open-set.ts';
import { type Evidence, evidenceSchema, type Judgement } from '../traps/evidence.ts';
import type { Item } from '../traps/item.ts';
import { judge } from '../traps/kinds.ts';
import { Tally } from './tally.ts';

const attemptSchema = z.object({
  /** The item's place in the sealed set. */
  item: z.int().min(0),
  repeat: z.int().min(0),
  evidence: evidenceSchema,
});
export type Attempt = z.infer<typeof attemptSchema>;

export const transcriptHeadSchema = z.object({ kind: z.literal('transcript'), commit: z.string(), run: z.string() });

const parseAttempt = (line: Buffer): Attempt => parseJson(attemptSchema, line, 'an attempt in a transcript');

export const judgeAttempt = (set: SetOutline, item: number, evidence: Evidence): Judgement =>
  judge(set.outlines[item] as Item, evidence, set.manifest);

export type AttemptVisitor = (attempt: Attempt, judgement: Judgement, line: Buffer) => void;

/** Judges a transcript's attempts. It executes nothing, so keeper and reviewers get the same from the same lines. */
export async function rescore(
  set: OpenSet,
  repeats: number,
  lines: Iterable<Buffer>,
  work: Work,
  visit?: AttemptVisitor,
): Promise<Tally> {
  const tally = new Tally(set.outlines, repeats, set.manifest);
  let done = 0;
  for (const line of lines) {
    const attempt = parseAttempt(line);
    const { item, repeat, evidence } = attempt;
    if (item >= set.size || repeat >= repeats || tally.has(item, repeat)) {
      throw new TrapsealError(
        'not-as-committed',
        'A transcript holds an attempt twice, or one that its run never had.',
      );
    }
    const judgement = judgeAttempt(set, item, evidence);
    tally.mark(item, repeat, judgement);
    visit?.(attempt, judgement, line);
    if (++done % 2048 === 0) await breathe(work, { step: 'Scoring', done, total: set.size * repeats });
  }
  return tally;
}

interface RunNotes {
  /** The transcript's first line. Its salt keeps the hash in the ledger from confirming a guess at the answers. */
  head: string;
  cost?: number;
  tokens?: number;
  /** In a study: the cost of void tries that were made again, which no line of the transcript holds. */
  discardedCost?: number;
}

/** A run's transcript in the keeper's vault. */
export class StoredTranscript {
  readonly run: string;
  readonly rows: AttemptRows;
  readonly #notes: Documents<RunNotes>;
  #unsaved: string[] = [];
  #saving: Promise<void> | undefined;

  constructor(vault: Vault, run: string) {
    this.run = run;
    this.rows = new AttemptRows(vault, run);
    this.#notes = new Documents(vault, 'runs');
  }

  begin(commit: string): void {
    const head = { kind: 'transcript', commit, run: this.run, salt: randomBytes(16).toString('hex') };
    this.#notes.put(this.run, { head: `${JSON.stringify(head)}\n` });
  }

  /** Resolves once the attempt is stored. Those that arrive in one turn of the event loop share a transaction. */
  add(attempt: { evidence: Evidence }): Promise<void> {
    this.#unsaved.push(`${JSON.stringify(attempt)}\n`);
    this.#saving ??= nextTurn().then(() => {
      this.rows.append(this.#unsaved.splice(0));
      // A failure stays, so that counts are never signed for attempts that the transcript lacks.
      this.#saving = undefined;
    });
    return this.#saving;
  }

  async hash(): Promise<string> {
    await this.#saving;
    const hash = createHash('sha256').update(this.notes.head);
    for (const chunk of this.rows.chunks()) hash.update(chunk);
    return hash.digest('hex');
  }

  get notes(): RunNotes {
    const notes = this.#notes.get(this.run);
    if (!notes) throw new TrapsealError('damaged', 'The vault has lost a transcript.', 'Restore it from a backup.');
    return notes;
  }

  noteSpending({ cost, tokens }: Tally): void {
    this.#notes.put(this.run, { ...this.notes, cost, tokens });
  }

  noteDiscarded(discardedCost: number): void {
    this.#notes.put(this.run, { ...this.notes, discardedCost });
  }

  get length(): number {
    return this.rows.chunks().reduce((sum, chunk) => sum + chunk.length, this.notes.head.length);
  }

  whole(): Buffer {
    return Buffer.concat([Buffer.from(this.notes.head), ...this.rows.chunks()]);
  }

  *bytes(): Generator<Buffer> {
    yield Buffer.from(this.notes.head);
    yield* inChunks(this.rows.chunks());
  }
}
