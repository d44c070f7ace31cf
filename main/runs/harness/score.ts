import { createReadStream, createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Chunks, lineBatches } from '../../base/bytes.ts';
import { withScratch } from '../../base/scratch.ts';
import { count } from '../../base/text.ts';
import type { Work } from '../../base/work.ts';
import { decrypt, encrypt } from '../../custody/age.ts';
import type { KeptSet } from '../../custody/kept-set.ts';
import { OpenSet, type SetOutline } from '../../custody/open-set.ts';
import { NO_GRANTS } from '../../sandbox/grants.ts';
import type { Evidence } from '../../traps/evidence.ts';
import { checkRunSize, LiveRun } from '../live-run.ts';
import { judgeAttempt } from '../transcript.ts';
import { type AnswerFile, Gathering } from './gather.ts';
import { itemFinder, refuseTasks } from './inputs.ts';
import { countedRepeats, labelledRepeats, matchItems, slotsOf } from './match.ts';

const BATCH = 1024;

export interface ScoreOptions extends AnswerFile {
  name: string;
  baseline: boolean;
  /** Pass over rows whose id is no item's. */
  skipUnknown: boolean;
}

/** It cannot be cancelled: a run that nobody could resume would stay open in the ledger. */
async function recordAll(live: LiveRun, set: SetOutline, slots: Int32Array, evidenceLines: Chunks, work: Work) {
  const total = set.size * live.tally.repeats;
  const gaps = { absent: 0, errors: 0, offForm: 0 };
  let [row, done] = [0, 0];
  function record(slot: number, evidence: Evidence): Promise<void> | undefined {
    const place = live.tally.placeOf(slot);
    const judgement = judgeAttempt(set, place.item, evidence);
    if (evidence.failure) gaps[evidence.failure === 'absent' ? 'absent' : 'errors']++;
    else if (!judgement.answer && !judgement.deferred) gaps.offForm++;
    const stored = live.record({ ...place, evidence }, judgement);
    if (++done % BATCH === 0) return stored.then(() => work.progress({ step: 'Scoring', done, total }));
    // A failure to store comes back at the next wait.
    return void stored.catch(() => {});
  }
  for await (const lines of lineBatches(evidenceLines, Number.POSITIVE_INFINITY, 'An answer')) {
    for (const line of lines) {
      const slot = slots[row++] ?? -1;
      if (slot !== -1) await record(slot, JSON.parse(line.toString()));
    }
  }
  for (const slot of live.tally.unanswered()) await record(slot, { failure: 'absent' });
  return gaps;
}

async function scoreThrough(spool: string, kept: KeptSet, options: ScoreOptions, work: Work) {
  const { manifest } = kept;
  const keys = await kept.keys();
  const set = await OpenSet.open(kept.file, keys, work).then(({ outlines, size }) => ({ manifest, outlines, size }));
  const file = new Gathering(options);
  // Nothing is recorded until every row has passed. Meanwhile the answers wait on the disk, encrypted.
  await pipeline(encrypt(manifest.submissionKey, file.read(manifest.form, work)), createWriteStream(spool));
  const read = file.finish();
  const practice = new Set(manifest.practice.map(({ id }) => id));
  const { matched, notes } = matchItems(read.entries, { ...options, itemOf: itemFinder(kept, set), practice });
  const { repeats, turns } = (file.reader?.countsRepeats ? countedRepeats : labelledRepeats)(matched);
  checkRunSize(manifest, repeats);
  const slots = slotsOf(matched, { repeats, turns }, set.size);

  work.signal.throwIfAborted();
  const purpose = options.baseline ? 'baseline' : 'designer';
  const live = LiveRun.begin(kept, set, {
    design: options.name,
    purpose,
    isolation: 'external',
    grants: NO_GRANTS,
    repeats,
  });
  try {
    const gaps = await recordAll(
      live,
      set,
      slots,
      decrypt(keys.submissions, createReadStream(spool), 'The answers'),
      work,
    );
    const allNotes = [
      ...read.notes,
      ...notes,
      gaps.absent > 0 && `Void, with no row: ${count(gaps.absent, 'attempt')}.`,
      gaps.errors > 0 && `Void, with an error or no answer: ${count(gaps.errors, 'row')}.`,
      gaps.offForm > 0 && `Missed, for not fitting the answer form: ${count(gaps.offForm, 'row')}.`,
    ];
    return { run: await live.end(), read: { ...gaps, notes: allNotes.filter((note) => note !== false) } };
  } finally {
    live.release();
  }
}

/** Judges answers that were made elsewhere against the sealed targets, and enters them as an external run. */
export function scoreAnswers(kept: KeptSet, options: ScoreOptions, work: Work) {
  refuseTasks(kept);
  return withScratch((scratch) => scoreThrough(join(scratch, 'answers.age'), kept, options, work));
}
