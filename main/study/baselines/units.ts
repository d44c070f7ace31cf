import type { Work } from '../../base/work.ts';
import type { KeptSet } from '../../custody/kept-set.ts';
import type { Tally } from '../../runs/tally.ts';
import { rescore, StoredTranscript } from '../../runs/transcript.ts';
import type { Item } from '../../traps/item.ts';
import { unitOf } from '../layout.ts';
import type { Entrant } from './entrants.ts';

/** An entrant with the outcome of each attempt. These stay inside Trapseal: only counts of them come out. */
export interface Judged extends Entrant {
  tally: Tally;
}

/** The items that have not been withdrawn, each with its place in the set. */
export type Places = [place: number, item: Item][];

/** An ended run never changes, so its outcomes are kept for as long as the same set is looked at. */
export async function judgeAll(kept: KeptSet, entrants: Entrant[], work: Work) {
  const set = await kept.open(work);
  const last = kept.vault.memo('tallies', () => ({ commit: '', tallies: new Map<string, Tally>() }));
  if (last.commit !== kept.commit) Object.assign(last, { commit: kept.commit, tallies: new Map() });
  const { tallies } = last;
  const judged: Judged[] = [];
  for (const entrant of entrants) {
    const { run, repeats } = entrant.run.started;
    const tally =
      tallies.get(run) ?? (await rescore(set, repeats, new StoredTranscript(kept.vault, run).rows.lines(), work));
    tallies.set(run, tally);
    judged.push({ ...entrant, tally });
  }
  const { withdrawn } = kept.ledger;
  const places: Places = [...set.outlines.entries()].filter(([place]) => !withdrawn.has(place));
  return { judged, places };
}

/** What counts as one observation: the two halves of a pair, or an item that has no pair. */
export function unitsOf(places: Places): number[][] {
  const units = Map.groupBy(places, ([place, item]) => unitOf(item, place));
  return [...units.values()].map((members) => members.map(([place]) => place));
}

/** In how many of the first `repeats` all of these items were handled. */
export function timesHandled(tally: Tally, items: number[], repeats = tally.repeats): number {
  let times = 0;
  for (let repeat = 0; repeat < repeats; repeat++) {
    if (items.every((item) => tally.outcome(item, repeat) === 'handled')) times++;
  }
  return times;
}
