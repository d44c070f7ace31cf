import type { Logged } from './ledger.ts';
import type { EntryOf } from './ledger-entries.ts';

type Entry<Type extends StudyEntry['type']> = Logged<EntryOf<Type>>;
type StudyEntry = EntryOf<'plan' | 'amendment' | 'deviation' | 'batch-started' | 'batch-ended'>;

export interface LoggedBatch {
  started: Entry<'batch-started'>;
  ended?: Entry<'batch-ended'>;
}

/** What the ledger says of one plan. */
export interface LoggedPlan {
  signed: Entry<'plan'>;
  /** The hash of the text that is now in force. */
  version: string;
  /** A result can exist from the moment at which the registered batch starts. */
  changes: (Entry<'amendment' | 'deviation'> & { beforeFirstResult: boolean })[];
  batches: LoggedBatch[];
}

export const registeredBatch = <Batch extends LoggedBatch>(batches: Batch[]): Batch | undefined =>
  batches.find(({ started }) => started.stage === 'registered');

function startBatch(plan: LoggedPlan, started: Entry<'batch-started'>): string | undefined {
  const registered = registeredBatch(plan.batches);
  if (started.version !== plan.version) return 'runs a plan in a version that is not in force';
  if (plan.batches.some(({ ended }) => !ended)) return 'starts a batch while another of its plan is going';
  if (started.stage === 'later' ? !registered?.ended?.complete : registered) return 'starts a batch out of its turn';
  plan.batches.push({ started });
  return undefined;
}

/** The ledger's fold for studies: applies an entry, or says which rule it breaks. */
export function foldStudy(plans: Map<string, LoggedPlan>, entry: Logged<StudyEntry>): string | undefined {
  const plan = plans.get(entry.plan);
  if (entry.type === 'plan') {
    if (plan) return 'signs a plan a second time';
    plans.set(entry.plan, { signed: entry, version: entry.version, changes: [], batches: [] });
    return undefined;
  }
  if (!plan) return 'belongs to a plan that was never signed';
  if (entry.type === 'batch-started') return startBatch(plan, entry);
  if (entry.type === 'batch-ended') {
    const batch = plan.batches.at(-1);
    if (batch?.started.run !== entry.run || batch.ended) return 'ends a batch that was not going';
    batch.ended = entry;
    return undefined;
  }
  if (entry.type === 'amendment') plan.version = entry.version;
  plan.changes.push({ ...entry, beforeFirstResult: !registeredBatch(plan.batches) });
  return undefined;
}
