import { randomBytes } from 'node:crypto';
import { takeLease } from '../../store/lease.ts';
import { TrapsealError } from '../base/errors.ts';
import { LIMITS, tooLarge } from '../base/limits.ts';
import type { Work } from '../base/work.ts';
import type { KeptSet } from '../custody/kept-set.ts';
import type { Run } from '../custody/ledger.ts';
import type { EntryOf } from '../custody/ledger-entries.ts';
import type { Manifest } from '../custody/manifest.ts';
import type { OpenSet, SetOutline } from '../custody/open-set.ts';
import type { Judgement } from '../traps/evidence.ts';
import { termsUnder } from '../traps/oracle-terms.ts';
import { Tally } from './tally.ts';
import { type Attempt, rescore, StoredTranscript } from './transcript.ts';

export type RunStart = Omit<EntryOf<'run-started'>, 'type' | 'run'>;

export function checkRunSize({ items, families }: Manifest, repeats: number): void {
  if (repeats > LIMITS.repeats) throw tooLarge('The run', LIMITS.repeats, 'repeats');
  if (items * repeats > LIMITS.attempts) throw tooLarge('The run', LIMITS.attempts, 'attempts');
  if (families.length * repeats > LIMITS.scorecardRows) {
    throw tooLarge('The scorecard', LIMITS.scorecardRows, 'rows (families times repeats)');
  }
}

/** A run that this process alone is adding attempts to. Release it when done, however it went. */
export class LiveRun {
  readonly id: string;
  readonly release: () => void;
  readonly #kept: KeptSet;
  readonly #transcript: StoredTranscript;
  #tally: Tally | undefined;

  private constructor(kept: KeptSet, id: string, release: () => void) {
    this.id = id;
    this.release = release;
    this.#kept = kept;
    this.#transcript = new StoredTranscript(kept.vault, id);
  }

  /** Takes up a run that was started and not ended, unless another process is at it. */
  static resume(kept: KeptSet, id: string): LiveRun | undefined {
    const lease = takeLease(kept.vault, id);
    if (lease && !kept.ledger.runs.get(id)?.ended) return new LiveRun(kept, id, lease.release);
    lease?.release();
    return undefined;
  }

  /** Enters a run in the ledger, which spends the budget: call it before the first input leaves. */
  static begin(kept: KeptSet, set: SetOutline, start: RunStart): LiveRun {
    checkRunSize(kept.manifest, start.repeats);
    const oracles = termsUnder(start.isolation, kept.manifest.oracles);
    const run = LiveRun.resume(kept, randomBytes(16).toString('hex')) as LiveRun;
    try {
      kept.vault.write(() => {
        kept.append({ type: 'run-started', run: run.id, ...start, ...(oracles && { oracles }) });
        for (const to of new Set([...start.grants.hosts, ...(oracles?.hosts ?? [])]))
          kept.append({ type: 'disclosure', to, what: 'inputs', run: run.id });
        run.#transcript.begin(kept.commit);
      });
    } catch (error) {
      run.release();
      throw error;
    }
    run.#tally = new Tally(set.outlines, start.repeats, kept.manifest);
    return run;
  }

  get #entry(): Run {
    return this.#kept.ledger.runs.get(this.id) as Run;
  }

  /** Judges what an earlier start stored. A resumed run needs this before it takes more. */
  async load(set: OpenSet, work: Work): Promise<this> {
    this.#tally ??= await rescore(set, this.#entry.started.repeats, this.#transcript.rows.lines(), work);
    return this;
  }

  get tally(): Tally {
    if (!this.#tally) throw new TrapsealError('internal', 'A resumed run was used before it was loaded.');
    return this.#tally;
  }

  /** Resolves once the attempt is stored. */
  record(attempt: Attempt, judgement: Judgement): Promise<void> {
    const { item, repeat } = attempt;
    this.tally.mark(item, repeat, judgement);
    return this.#transcript.add(attempt);
  }

  /** Signs the counts into the ledger. Whatever has no attempt by now is void. */
  async end(): Promise<Run> {
    const transcript = await this.#transcript.hash();
    const kept = this.#kept;
    kept.vault.write(() => {
      const results = this.tally.results(kept.manifest.families, kept.ledger.standing);
      kept.append({ type: 'run-ended', run: this.id, transcript, results });
      this.#transcript.noteSpending(this.tally);
    });
    return this.#entry;
  }
}
