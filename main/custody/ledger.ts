import { TrapsealError } from '../base/errors.ts';
import { isRecord } from '../base/json.ts';
import { narrow, newerFormat, openEnvelope } from './envelope.ts';
import { ENTRY_TYPES, type Entry, type EntryOf, ledgerEntryFormat } from './ledger-entries.ts';
import { assertByKeeper, rolesOf, type SetFile } from './manifest.ts';
import { fingerprint, type Person } from './person.ts';
import type { Bar } from './results.ts';
import { foldStudy, type LoggedBatch, type LoggedPlan } from './study-log.ts';

/** An entry in its place in the chain. */
export type Logged<E = Entry> = E & { seq: number; hash: string; created: string };

/** What stood when a run ended, and so how it was counted. */
export interface Standing {
  burned: string[];
  withdrawn: number[];
}

export interface Run {
  started: Logged<EntryOf<'run-started'>>;
  submission?: Logged<EntryOf<'submission'>>;
  /** The bar that stood when the design came in. */
  bar?: Bar;
  ended?: Logged<EntryOf<'run-ended'>> & Standing;
}

/** A set's chain of entries, checked, and the one fold over it that says how things stand. */
export class Ledger {
  readonly set: SetFile;
  readonly entries: Logged[] = [];
  /** By fingerprint. */
  readonly designers = new Map<string, { person: Person; spent: number }>();
  readonly submissions = new Map<string, Logged<EntryOf<'submission'>>>();
  readonly runs = new Map<string, Run>();
  /** By name. */
  readonly plans = new Map<string, LoggedPlan>();
  readonly burned = new Map<string, EntryOf<'burn'>['cause'] | 'unsealed'>();
  readonly withdrawn = new Set<number>();
  readonly #bars: Logged<EntryOf<'bar'>>[] = [];

  constructor(set: SetFile) {
    this.set = set;
    for (const { name, origin } of set.statement.families) if (origin === 'taught') this.burned.set(name, 'taught');
  }

  get head(): string {
    return this.entries.at(-1)?.hash ?? this.set.hash;
  }

  /** The runs of every plan. They are not among `runs`, and have no scorecards. */
  get batches(): LoggedBatch[] {
    return [...this.plans.values()].flatMap(({ batches }) => batches);
  }

  get standing(): Standing {
    return { burned: [...this.burned.keys()], withdrawn: [...this.withdrawn] };
  }

  all<Type extends Entry['type']>(type: Type): Logged<EntryOf<Type>>[] {
    return this.entries.filter((entry): entry is Logged<EntryOf<Type>> & Logged => entry.type === type);
  }

  /** `undefined` for a key that has not been admitted. */
  runsLeft(designer: Person): number | undefined {
    const admitted = this.designers.get(fingerprint(designer));
    return admitted && this.set.statement.budget - admitted.spent;
  }

  /** Takes the next signed line. Whoever wrote it, it must be the keeper's, follow the last, and keep the rules. */
  add(line: Buffer): void {
    const what = `ledger entry ${this.entries.length}`;
    const signed = openEnvelope(line, what);
    const type = isRecord(signed.statement.entry) && signed.statement.entry.type;
    if (typeof type === 'string' && !ENTRY_TYPES.includes(type)) throw newerFormat(`The ledger's entry "${type}"`);
    const { statement, hash } = narrow(signed, ledgerEntryFormat, what);
    assertByKeeper(statement, this.set, `The ${what}`);
    const { seq, previous, created } = statement;
    const follows = seq === this.entries.length && previous === this.head;
    const logged = { ...statement.entry, seq, hash, created };
    const fault = follows ? this.#fold(logged) : 'does not follow the one before it';
    if (fault) throw new TrapsealError('broken-ledger', `The ledger is broken: entry ${this.entries.length} ${fault}.`);
    this.entries.push(logged);
  }

  /** Applies an entry, or says which rule it breaks. */
  #fold(entry: Logged): string | undefined {
    if ((entry.type === 'sealed') !== (entry.seq === 0)) return 'is out of place: the seal comes first, and once';
    const { families, items } = this.set.statement;
    switch (entry.type) {
      case 'admission':
        if (this.runsLeft(entry.designer) !== undefined) return 'admits a designer a second time';
        this.designers.set(fingerprint(entry.designer), { person: entry.designer, spent: 0 });
        return;
      case 'submission':
        if (this.submissions.has(entry.submission)) return 'enters a submission a second time';
        this.submissions.set(entry.submission, entry);
        return;
      case 'run-started':
        return this.#startRun(entry);
      case 'run-ended': {
        const run = this.runs.get(entry.run);
        if (!run || run.ended) return 'ends a run that was not going';
        if (entry.results.repeats.length !== run.started.repeats) return 'counts other repeats than were started';
        run.ended = { ...entry, ...this.standing };
        return;
      }
      case 'burn':
        if (!families.some(({ name }) => name === entry.family)) return 'burns a family that the set lacks';
        this.burned.set(entry.family, entry.cause);
        return;
      case 'erratum':
        if (entry.item >= items) return 'withdraws an item that the set lacks';
        this.withdrawn.add(entry.item);
        return;
      case 'bar':
        this.#bars.push(entry);
        return;
      case 'plan':
      case 'amendment':
      case 'deviation':
      case 'batch-started':
      case 'batch-ended':
        return foldStudy(this.plans, entry);
      case 'unsealed':
        for (const { name } of families) if (!this.burned.has(name)) this.burned.set(name, 'unsealed');
        return;
      default:
        return;
    }
  }

  #charge({ design, purpose }: Run['started'], submission: EntryOf<'submission'>): string | undefined {
    if (design !== submission.design) return "runs a submission under another design's name";
    if (rolesOf(this.set.statement, submission.designer).length > 0) {
      return purpose === 'designer' ? "counts an insider's design as blind" : undefined;
    }
    const designer = this.designers.get(fingerprint(submission.designer));
    if (!designer) return 'runs a design whose designer was not admitted';
    if (purpose === 'baseline') return undefined;
    if (designer.spent >= this.set.statement.budget) return "goes over a designer's budget";
    designer.spent++;
    return undefined;
  }

  #startRun(started: Run['started']): string | undefined {
    if (this.runs.has(started.run)) return 'starts a run a second time';
    const submission = this.submissions.get(started.submission ?? '');
    const isExternal = started.isolation === 'external';
    if (isExternal && started.submission) return "gives an outside harness's answers as a submission's";
    if (!isExternal && !submission) return 'runs a submission that was never entered';
    const fault = submission && this.#charge(started, submission);
    if (fault) return fault;
    const bar = this.#bars.findLast(({ seq }) => seq < (submission ?? started).seq)?.bar;
    this.runs.set(started.run, { started, submission, bar });
    return undefined;
  }
}
