import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { sha256 } from '../base/bytes.ts';
import { TrapsealError } from '../base/errors.ts';
import { parseJson } from '../base/json.ts';
import { breathe, type Work } from '../base/work.ts';
import { amount } from '../custody/fields.ts';
import type { KeptSet } from '../custody/kept-set.ts';
import type { Ledger } from '../custody/ledger.ts';
import type { OpenSet } from '../custody/open-set.ts';
import type { Counts } from '../custody/results.ts';
import { openText, type SetKeys } from '../custody/set-keys.ts';
import { type LoggedBatch, type LoggedPlan, registeredBatch } from '../custody/study-log.ts';
import { StoredTranscript, transcriptHeadSchema } from '../runs/transcript.ts';
import { evidenceSchema } from '../traps/evidence.ts';
import { judge } from '../traps/kinds.ts';
import { attemptsIn, type Cell, layoutHash } from './layout.ts';
import { Observations } from './observations.ts';
import { needsPractice, type Plan } from './plan/schema.ts';
import { signedPlan } from './plan/text.ts';
import { laterLayout, type Moment, practiceLayout, registeredLayout, tooFewStrata } from './stages.ts';
import { sum } from './statistics/numeric.ts';

/** A line of a batch's transcript: which of a cell's attempts it is, and what was seen. */
const attemptSchema = z.object({ cell: amount, position: amount, evidence: evidenceSchema });
export type BatchAttempt = z.infer<typeof attemptSchema>;

export type Stage = LoggedBatch['started']['stage'];
export type BatchTerms = Pick<LoggedBatch['started'], 'stage' | 'size' | 'seeds'>;

export interface Batch extends LoggedBatch {
  /** As it stood when the batch started. */
  plan: Plan;
  observations: Observations;
  /** Of void tries that were not kept. Only the keeper knows it, so no report shows it. */
  discardedCost: number;
}

/** Where a study is read from: the keeper's vault, or a record that has been unsealed. */
export interface StudySource {
  set: OpenSet;
  ledger: Ledger;
  keys: SetKeys;
  /** With their line ends, and the head first. */
  transcriptLines(run: string): Iterable<Buffer>;
  discardedCost?(run: string): number | undefined;
}

export const keepersSource = async (kept: KeptSet, work: Work): Promise<StudySource> => ({
  set: await kept.open(work),
  keys: await kept.keys(),
  ledger: kept.ledger,
  discardedCost: (run) => new StoredTranscript(kept.vault, run).notes.discardedCost,
  *transcriptLines(run) {
    const transcript = new StoredTranscript(kept.vault, run);
    yield Buffer.from(transcript.notes.head);
    yield* transcript.rows.lines();
  },
});

/** By its name, which may be left out where the set has just one. */
export function findPlan({ plans }: Ledger, name: string | undefined): LoggedPlan {
  const [only, other] = plans.values();
  const found = name === undefined ? !other && only : plans.get(name);
  if (found) return found;
  if (!only)
    throw new TrapsealError('not-found', 'No plan is signed for this set.', 'Start one with: trapseal plan new');
  const problem = name === undefined ? 'This set has several plans.' : `This set has no plan "${name}".`;
  throw new TrapsealError('not-found', problem, `Name one of: ${[...plans.keys()].join(', ')}`);
}

/** The text of the plan, or of an amendment, that has this hash. */
export async function textOfVersion(keys: SetKeys, { signed, changes }: LoggedPlan, version: string): Promise<string> {
  const entry = changes.find((change) => change.type === 'amendment' && change.version === version);
  const text = await openText(keys, (entry?.type === 'amendment' ? entry : signed).text);
  if (sha256(text) === version) return text;
  throw new TrapsealError('not-as-committed', `The text of the plan "${signed.plan}" does not have its stated hash.`);
}

export const countsOf = (observations: Observations): Counts[] =>
  observations.cells.map((cell) => observations.count([cell]).total);

/** A plan with its batches, each laid out and judged again from the ledger and its transcript. Nothing is executed. */
export class Study {
  readonly name: string;
  readonly source: StudySource;
  readonly log: LoggedPlan;
  /** The version that was in force when this was loaded. */
  readonly version: string;
  readonly plan: Plan;
  readonly batches: Batch[] = [];

  private constructor(source: StudySource, log: LoggedPlan, version: string, plan: Plan) {
    this.version = version;
    this.name = log.signed.plan;
    this.source = source;
    this.log = log;
    this.plan = plan;
  }

  /** Throws unless every batch that has ended gives the layout, the hash and the counts that the keeper signed. */
  static async load(source: StudySource, log: LoggedPlan, work: Work): Promise<Study> {
    const planOf = async (version: string) => signedPlan(await textOfVersion(source.keys, log, version));
    const study = new Study(source, log, log.version, await planOf(log.version));
    for (const logged of log.batches) {
      const { started } = logged;
      const plan = await planOf(started.version);
      const unruly = started.stage === 'registered' && needsPractice(plan) && study.#breaksRules(plan);
      if (unruly) throw study.#fault('ran although its practice runs did not allow it');
      const cells = study.layOut(plan, started, started.seq);
      if (layoutHash(cells) !== started.layout || attemptsIn(cells) !== started.attempts)
        throw study.#fault('was not laid out as its plan says');
      const discardedCost = source.discardedCost?.(started.run) ?? 0;
      const batch = { ...logged, plan, observations: study.observe(started.stage, cells), discardedCost };
      await study.#replay(batch, work);
      study.batches.push(batch);
    }
    return study;
  }

  get registered(): Batch | undefined {
    return registeredBatch(this.batches);
  }

  get unfinished(): Batch | undefined {
    return this.batches.find(({ ended }) => !ended);
  }

  /** Why the inclusion rule lets no study run, if it does not. */
  get tooFewStrata(): string | undefined {
    const practice = this.practiceFor(this.plan);
    return practice && tooFewStrata(this.plan, practice.observations);
  }

  get later(): Batch[] {
    return this.batches.filter(({ started }) => started.stage === 'later');
  }

  /** What counts against the cap. The practice runs and the registered batch share it, and each later batch has its own. */
  spentWith(batch: Batch): number {
    const isLater = ({ started }: Batch) => started.stage === 'later';
    const sharing = isLater(batch) ? [batch] : this.batches.filter((each) => !isLater(each));
    return sum(sharing, ({ observations, discardedCost }) => observations.cost + discardedCost);
  }

  /** The finished practice runs that a plan's rules go by. An amendment that changes them calls for new ones. */
  practiceFor(plan: Plan): Batch | undefined {
    if (!needsPractice(plan)) return undefined;
    const layout = layoutHash(practiceLayout(plan, this.source.set));
    return this.batches.find(
      ({ started, ended }) => started.stage === 'practice' && started.layout === layout && ended?.complete,
    );
  }

  layOut(plan: Plan, terms: BatchTerms, seq: number): Cell[] {
    const moment: Moment = { ...this.source, seq };
    if (terms.stage === 'practice') return practiceLayout(plan, moment.set);
    if (terms.stage === 'registered') return registeredLayout(plan, this.practiceFor(plan)?.observations, moment);
    const earlier = [this.registered, ...this.later].map((batch) => batch?.observations.cells ?? []);
    return laterLayout(plan, earlier, terms, moment);
  }

  observe(stage: Stage, cells: Cell[]): Observations {
    const { manifest, outlines } = this.source.set;
    return new Observations(stage === 'practice' ? manifest.practice : outlines, cells);
  }

  #breaksRules(plan: Plan): boolean {
    const practice = this.practiceFor(plan);
    return !practice || tooFewStrata(plan, practice.observations) !== undefined;
  }

  #fault(what: string): TrapsealError {
    return new TrapsealError('not-as-committed', `A batch of the study "${this.name}" ${what}.`);
  }

  async #replay({ started, ended, observations }: Batch, work: Work): Promise<void> {
    const { set } = this.source;
    const hash = createHash('sha256');
    let lines = 0;
    for (const line of this.source.transcriptLines(started.run)) {
      hash.update(line);
      if (lines++ === 0) {
        const { run } = parseJson(transcriptHeadSchema, line, "a study's transcript");
        if (run !== started.run) throw this.#fault("has another run's transcript");
        continue;
      }
      const { position, evidence, ...attempt } = parseJson(attemptSchema, line, "an attempt in a study's transcript");
      const cell = observations.cells[attempt.cell];
      if (!cell || position >= cell.items.length || cell.seen[position]) {
        throw this.#fault('holds an attempt twice, or one that it never had');
      }
      observations.mark(cell, position, judge(observations.itemAt(cell, position), evidence, set.manifest));
      if (lines % 2048 === 0) await breathe(work, { step: 'Scoring', done: lines, total: started.attempts });
    }
    if (lines === 0) throw this.#fault('has no transcript');
    if (!ended) return;
    if (hash.digest('hex') !== ended.transcript) throw this.#fault('has a transcript that the ledger does not name');
    const complete = observations.made === started.attempts;
    if (complete !== ended.complete || !isDeepStrictEqual(countsOf(observations), ended.counts)) {
      throw this.#fault('does not give the counts that the keeper signed');
    }
  }
}
