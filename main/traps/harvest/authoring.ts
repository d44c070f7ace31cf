import { TrapsealError } from '../../base/errors.ts';
import { type Draft, itemLine } from '../draft.ts';
import { DEFAULT_FAMILY, type Item } from '../item.ts';
import { type Candidate, saveCandidate, storedCandidate, viewCandidate } from './candidates.ts';
import { isComplete, type Sentence, sentenceText, tidyPart } from './sentence.ts';

export interface CandidateChange extends Partial<Sentence> {
  premiseChecked?: boolean;
  /** The reason to drop it, or `null` to take it up again. */
  dropped?: string | null;
  /** The id of the item that was written from it. */
  item?: string;
}

/** The item with the candidate's source, cohort and sentence, wherever it has none of its own. */
function withProvenance(item: Item, candidate: Candidate): Item {
  const { cohort } = candidate;
  const why = item.why || (isComplete(candidate) ? sentenceText(candidate) : undefined);
  const shared = { source: item.source || candidate.source, why };
  if (item.kind === 'task') return { ...item, ...shared, cohort: item.cohort || cohort };
  return { ...item, ...shared, metadata: cohort ? { cohort, ...item.metadata } : item.metadata };
}

function link(draft: Draft, candidate: Candidate, itemId: string): void {
  const [key, item] = draft.items().find(([, { id }]) => id === itemId) ?? [];
  if (key === undefined || !item) {
    throw new TrapsealError('not-found', 'The draft has no item with that id.', 'Import the item first.');
  }
  draft.lines.replace([[key, itemLine(withProvenance(item, candidate))]]);
  candidate.itemId = itemId;
}

export function changeCandidate(draft: Draft, id: number, change: CandidateChange): void {
  draft.edit(() => {
    const candidate = storedCandidate(draft, id);
    for (const part of ['naive', 'correct', 'because'] as const) {
      if (change[part] !== undefined) candidate[part] = tidyPart(change[part]);
    }
    candidate.premiseChecked = change.premiseChecked ?? candidate.premiseChecked;
    if (change.dropped !== undefined) candidate.dropped = change.dropped ?? undefined;
    if (change.item !== undefined) link(draft, candidate, change.item);
    saveCandidate(draft, id, candidate);
  });
}

/** Adds a task that lacks its prompt, oracle and references, all of which the checks ask for before a seal. */
export function startTask(draft: Draft, id: number): void {
  draft.edit(() => {
    const candidate = viewCandidate(draft, id);
    if (candidate.item) throw new TrapsealError('exists', `Candidate ${id} already has an item.`);
    if (candidate.dropped)
      throw new TrapsealError('refused', `Candidate ${id} was dropped.`, 'Take it up again first.');
    const taken = new Set(draft.items().map(([, item]) => item.id));
    let name = `candidate-${id}`;
    for (let copy = 2; taken.has(name); copy++) name = `candidate-${id}-${copy}`;
    draft.add([withProvenance({ kind: 'task', id: name, family: DEFAULT_FAMILY, input: '' }, candidate)]);
  });
}
