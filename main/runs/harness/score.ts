import { count } from '../../base/text.ts';
import type { Work } from '../../base/work.ts';
import type { KeptSet } from '../../custody/kept-set.ts';
import { NO_GRANTS } from '../../sandbox/grants.ts';
import type { Evidence } from '../../traps/evidence.ts';
import { checkRunSize, LiveRun } from '../live-run.ts';
import { judgeAttempt } from '../transcript.ts';
import { type AnswerFile, type Entry, gather, someIds } from './gather.ts';
import { itemFinder, refuseTasks } from './inputs.ts';
import { badAnswers } from './reader.ts';

const ABSENT: Evidence = { failure: 'absent' };
const BATCH = 4096;

export interface ScoreOptions extends AnswerFile {
  name: string;
  baseline: boolean;
  /** Pass over rows whose id is no item's. */
  skipUnknown: boolean;
}

/** Each item's entries, by its place. */
type ByItem = Map<number, Entry[]>;

/** The number of times that most items were answered. An item with more is a slip, not a further repeat. */
function usualCount(byItem: ByItem): number {
  const counts = Map.groupBy(byItem.values(), (entries) => entries.length);
  return [...counts].sort(([a, withA], [b, withB]) => withB.length - withA.length || b - a)[0]?.[0] ?? 1;
}

/** Gives every entry its repeat, and refuses two answers for one attempt: taking either would be a choice. */
function arrange(byItem: ByItem, countsRepeats: boolean) {
  const labels = [...new Set([...byItem.values()].flatMap((entries) => entries.map(({ repeat }) => repeat ?? '')))];
  const order = new Intl.Collator('en', { numeric: true });
  const places = new Map(labels.sort(order.compare).map((label, place) => [label, place]));
  const repeats = countsRepeats ? usualCount(byItem) : places.size;
  const slots = new Map<number, Evidence>();
  const repeated: string[] = [];
  for (const [item, entries] of byItem) {
    for (const [turn, { id, repeat: label = '', evidence }] of entries.entries()) {
      const repeat = countsRepeats ? turn : (places.get(label) ?? 0);
      if (repeat >= repeats || slots.has(item * repeats + repeat)) repeated.push(id);
      slots.set(item * repeats + repeat, evidence);
    }
  }
  if (repeated.length === 0)
    return { repeats, evidenceAt: (item: number, repeat: number) => slots.get(item * repeats + repeat) };
  throw badAnswers(
    `The file repeats ${count(new Set(repeated).size, 'id')}: ${someIds(repeated)}. Nothing was scored.`,
    'Keep one answer for each item. If they are repeats of the whole run, number them in a column named repeat.',
  );
}

const gapNotes = ({ absent, errors, offForm }: Record<'absent' | 'errors' | 'offForm', number>): string[] =>
  [
    absent > 0 && `Void, with no row: ${count(absent, 'attempt')}.`,
    errors > 0 && `Void, with an error or no answer: ${count(errors, 'row')}.`,
    offForm > 0 && `Missed, for not fitting the answer form: ${count(offForm, 'row')}.`,
  ].filter((note) => note !== false);

/** Judges answers that were made elsewhere against the sealed targets, and enters them as an external run. */
export async function scoreAnswers(kept: KeptSet, options: ScoreOptions, work: Work) {
  refuseTasks(kept);
  const { manifest } = kept;
  const { reader, entries, from, notes } = await gather(options, manifest.form, work);
  const set = await kept.open(work);
  const itemOf = itemFinder(kept, set);
  const byItem = Map.groupBy(entries, ({ id }) => itemOf(id) ?? -1);
  const practice = new Set(manifest.practice.map(({ id }) => id));
  const strays = byItem.get(-1) ?? [];
  const unknown = [...new Set(strays.map(({ id }) => id))].filter((id) => !practice.has(id));
  byItem.delete(-1);
  if (byItem.size === 0 || (unknown.length > 0 && !options.skipUnknown)) {
    throw badAnswers(
      `The file has ${count(unknown.length || strays.length, 'id')} that no sealed item has: ${someIds(unknown.length > 0 ? unknown : practice)}. Nothing was scored.`,
      byItem.size === 0
        ? "Is it for this set? Ids are those that inputs wrote, or the items' own; --id names their column."
        : 'Correct them, or pass --skip-unknown to score the rest.',
    );
  }
  if (unknown.length > 0) notes.push(`Passed over ${count(unknown.length, 'unknown id')}: ${someIds(unknown)}.`);
  const practised = strays.filter(({ id }) => practice.has(id)).length;
  if (practised > 0) notes.push(`Passed over ${count(practised, 'row')} for practice items, which are never scored.`);
  const { repeats, evidenceAt } = arrange(byItem, reader.countsRepeats ?? false);
  checkRunSize(manifest, repeats);

  work.signal.throwIfAborted();
  const purpose = options.baseline ? 'baseline' : 'designer';
  const live = LiveRun.begin(kept, set, {
    design: options.name,
    purpose,
    isolation: 'external',
    grants: NO_GRANTS,
    repeats,
  });
  const gaps = { absent: 0, errors: 0, offForm: 0 };
  try {
    // From here on it cannot be cancelled: a run that nobody could resume would stay open in the ledger.
    const total = set.size * repeats;
    for (let done = 0; done < total; done++) {
      const [item, repeat] = [done % set.size, Math.floor(done / set.size)];
      const evidence = evidenceAt(item, repeat) ?? ABSENT;
      const judgement = judgeAttempt(set, item, evidence);
      if (evidence.failure) gaps[evidence === ABSENT ? 'absent' : 'errors']++;
      else if (!judgement.answer && !judgement.deferred) gaps.offForm++;
      const stored = live.record({ item, repeat, evidence }, judgement);
      if (done % BATCH === BATCH - 1) await stored.then(() => work.progress({ step: 'Scoring', done, total }));
    }
    const source = `Read ${count(entries.length, 'row')} of the ${reader.name}`;
    notes.unshift(from.length > 0 ? `${source}, with answers from ${from.join(' or ')}.` : `${source}.`);
    return { run: await live.end(), read: { format: reader.name, ...gaps, notes: [...notes, ...gapNotes(gaps)] } };
  } finally {
    live.release();
  }
}
