import { TrapsealError } from '../../base/errors.ts';
import { type Draft, itemFromLine } from '../draft.ts';
import { PageCursor } from '../editing/page-cursor.ts';
import type { Item } from '../item.ts';
import { probeState } from '../probe-state.ts';
import type { AddedComment } from './comments.ts';
import { isComplete, type Sentence, sentenceText } from './sentence.ts';

export const CANDIDATE_STATUSES = ['candidate', 'premise checked', 'authored', 'probed', 'dropped'] as const;
export type CandidateStatus = (typeof CANDIDATE_STATUSES)[number];

/** What is stored. "Authored" and "probed" are not: they are read off the draft, so they cannot go stale. */
export interface Candidate extends Omit<AddedComment, 'isDoc'>, Sentence {
  /** The words for which the comment was picked. */
  cue?: string;
  /** `FILE:LINE`, and unique in the draft. An item with this source is this candidate's. */
  source: string;
  /** The diff or the git range. */
  origin: string;
  cohort?: string;
  premiseChecked?: boolean;
  /** Why it was dropped. */
  dropped?: string;
  /** The id of its item, where that has a source of its own. */
  itemId?: string;
}

export interface CandidateView extends Omit<Candidate, 'itemId'> {
  /** Counts from 1, and lasts. */
  id: number;
  status: CandidateStatus;
  /** Once all three parts are there. */
  sentence?: string;
  item?: { id: string; key: number; isTask: boolean };
}

export function storedCandidates(draft: Draft): [id: number, candidate: Candidate][] {
  return Array.from(draft.candidates.entries(), ([key, line]) => [key + 1, JSON.parse(line.toString())]);
}

export function storedCandidate(draft: Draft, id: number): Candidate {
  const line = id <= draft.candidates.length && draft.candidates.get(id - 1);
  if (line) return JSON.parse(line.toString());
  throw new TrapsealError('not-found', `There is no candidate ${id}.`, 'List them with: trapseal candidates NAME');
}

export const saveCandidate = (draft: Draft, id: number, candidate: Candidate): void =>
  draft.candidates.replace([[id - 1, JSON.stringify(candidate)]]);

/** The keys of the items that have a source: only such an item can be a candidate's. Kept until the draft changes. */
function sourcedItems(draft: Draft) {
  const index = draft.vault.memo(`sources/${draft.id}`, () => ({
    revision: -1,
    byId: new Map<string | undefined, number>(),
    bySource: new Map<string, number>(),
  }));
  const { revision } = draft.lines;
  if (index.revision === revision) return index;
  index.byId.clear();
  index.bySource.clear();
  for (const [key, line] of draft.lines.entries()) {
    const item = line.includes('"source":') ? itemFromLine(line) : undefined;
    if (item?.source === undefined) continue;
    index.byId.set(item.id, key);
    if (!index.bySource.has(item.source)) index.bySource.set(item.source, key);
  }
  return Object.assign(index, { revision });
}

export function viewCandidates(draft: Draft, stored = storedCandidates(draft)): CandidateView[] {
  if (stored.length === 0) return [];
  const { record } = draft;
  const { byId, bySource } = sourcedItems(draft);
  const cursor = new PageCursor(draft);

  function statusOf({ dropped, premiseChecked }: Candidate, item: Item | undefined): CandidateStatus {
    if (dropped) return 'dropped';
    if (item) return item.kind === 'task' && probeState(record, item) === 'passed' ? 'probed' : 'authored';
    return premiseChecked ? 'premise checked' : 'candidate';
  }

  return stored.map(([id, candidate]) => {
    const { itemId, ...shown } = candidate;
    const key = byId.get(itemId) ?? bySource.get(candidate.source) ?? -1;
    const item = key === -1 ? undefined : cursor.get(key);
    return {
      id,
      status: statusOf(candidate, item),
      ...shown,
      sentence: isComplete(candidate) ? sentenceText(candidate) : undefined,
      item: item && { id: item.id, key, isTask: item.kind === 'task' },
    };
  });
}

export const viewCandidate = (draft: Draft, id: number): CandidateView =>
  viewCandidates(draft, [[id, storedCandidate(draft, id)]])[0] as CandidateView;
