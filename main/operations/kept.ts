// What a keeper can learn of a set before test day.
import { z } from 'zod';
import { isLeased } from '../../store/lease.ts';
import { showAttempt } from '../audit/answers.ts';
import { describeRuns, describeSet, withHandling } from '../audit/describe.ts';
import { describeLedger } from '../audit/ledger-words.ts';
import { RescoredRun } from '../audit/transcripts.ts';
import type { Work } from '../base/work.ts';
import { KeptSet } from '../custody/kept-set.ts';
import { recogniser } from '../custody/known-people.ts';
import type { Run } from '../custody/ledger.ts';
import { exposureOf } from '../runs/exposure.ts';
import { findRun } from '../runs/scorecard.ts';
import { StoredTranscript } from '../runs/transcript.ts';
import { OUTCOMES } from '../traps/evidence.ts';
import { operation, page, runReference, setReference } from './operation.ts';

/** Agrees to have a look recorded as a disclosure. Only a keeper who has not seen the items needs to. */
const disclose = z.boolean().optional();

/** How a kept set stands. A run without `results` has not ended; `answered` says how far it came, and `going` whether it still runs. */
export const setStatus = operation(z.object({ set: setReference }), async (input, { vault }) => {
  const kept = await KeptSet.find(vault, input.set);
  const { ledger } = kept;
  const recognise = recogniser(vault.dir);
  return {
    ...describeSet(kept.file, recognise),
    runs: describeRuns(ledger, recognise).map((run) => {
      const { notes, rows } = new StoredTranscript(vault, run.run);
      const unended = run.results ? undefined : { answered: rows.count(), going: isLeased(vault, run.run) };
      return { ...run, cost: notes.cost, tokens: notes.tokens, ...unended };
    }),
    designers: [...ledger.designers.values()].map(({ person }) => ({
      ...recognise(person),
      runsLeft: ledger.runsLeft(person) ?? 0,
    })),
    burned: [...ledger.burned].map(([family, cause]) => ({ family, cause })),
    withdrawn: ledger.withdrawn.size,
    unsealed: ledger.all('unsealed').length > 0,
    keeperHasSeen: kept.keeperHasSeen,
  };
});

export const setLedger = operation(z.object({ set: setReference }), async (input, { vault }) => {
  const { commit, ledger } = await KeptSet.find(vault, input.set);
  return { commit, entries: describeLedger(ledger) };
});

/** Who was told what, and the most bits that each designer's scorecards could carry. */
export const exposure = operation(z.object({ set: setReference }), async (input, { vault }) => {
  const { commit, ledger } = await KeptSet.find(vault, input.set);
  return { commit, parties: exposureOf(ledger) };
});

/** Paging through a run would otherwise judge all of it for every page. */
async function rescored(kept: KeptSet, run: Run, work: Work): Promise<RescoredRun> {
  const last = kept.vault.memo('rescored run', (): { run?: RescoredRun } => ({}));
  if (last.run?.run.started.run === run.started.run) return last.run;
  const ended = run.ended !== undefined;
  const bytes = new StoredTranscript(kept.vault, run.started.run).whole();
  const judged = await RescoredRun.from(await kept.open(work), run, bytes, work);
  last.run = ended ? judged : undefined;
  return judged;
}

/** A run's attempts with the design's own output: for `outcome: 'void'`, its stderr. Not for designers. */
export const runAnswers = operation(
  z.object({ set: setReference, run: runReference, outcome: z.enum(OUTCOMES).optional(), disclose, ...page }),
  async ({ outcome, offset, limit, ...input }, context) => {
    const kept = await KeptSet.find(context.vault, input.set);
    const run = findRun(kept.ledger, input.run);
    kept.permitLook('design output', input.disclose, run.started.run);
    const judged = await rescored(kept, run, context);
    const { items, repeats } = judged.tally;
    const rows = [];
    let total = 0;
    for (const [item, { id, family }] of items.entries()) {
      for (let repeat = 0; repeat < repeats; repeat++) {
        if (outcome && judged.tally.outcome(item, repeat) !== outcome) continue;
        if (total++ < offset || rows.length === limit) continue;
        rows.push({ id, family, repeat: repeat + 1, ...showAttempt(judged.attempt(item, repeat)) });
      }
    }
    return { total, rows };
  },
);

/** The sealed items, in their sealed order. */
export const keptItems = operation(
  z.object({ set: setReference, disclose, ...page }),
  async ({ offset, limit, ...input }, context) => {
    const kept = await KeptSet.find(context.vault, input.set);
    kept.permitLook('items', input.disclose);
    const set = await kept.open(context);
    const { withdrawn } = kept.ledger;
    const rows = set.outlines
      .slice(offset, offset + limit)
      .map((_, at) => ({ ...withHandling(set.item(offset + at)), withdrawn: withdrawn.has(offset + at) }));
    return { total: set.size, rows };
  },
);
