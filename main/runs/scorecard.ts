import { z } from 'zod';
import { TrapsealError } from '../base/errors.ts';
import { type Claims, format, type Signed, sign } from '../custody/envelope.ts';
import { amount, hashSchema } from '../custody/fields.ts';
import { identityOf } from '../custody/identity.ts';
import type { KeptSet } from '../custody/kept-set.ts';
import type { Ledger, Run } from '../custody/ledger.ts';
import { runTermsSchema } from '../custody/ledger-entries.ts';
import type { SetFile } from '../custody/manifest.ts';
import { personSchema } from '../custody/person.ts';
import { barSchema, resultsSchema } from '../custody/results.ts';
import { meetsBar } from './tally.ts';

export const scorecardFormat = format('scorecard', 0, {
  commit: hashSchema,
  title: z.string(),
  ...runTermsSchema.shape,
  designer: personSchema.optional(),
  folderHash: hashSchema.optional(),
  ...resultsSchema.shape,
  burnedFamilies: z.array(z.string()),
  withdrawnItems: amount,
  bar: barSchema.extend({ met: z.boolean() }).optional(),
  /** The ledger entry that ended the run. Its hash pins every entry before it. */
  entry: z.object({ seq: amount, hash: hashSchema }),
});
export type Scorecard = z.infer<typeof scorecardFormat>;

/** A scorecard says nothing that the ledger does not, so anyone with the ledger can tell what it must be. */
export function scorecardClaims(set: SetFile, { started, submission, bar, ended }: Run): Claims<Scorecard> {
  if (!ended)
    throw new TrapsealError('refused', 'This run has not ended, so it has no scorecard.', 'Resume or close it.');
  return {
    // The time at which a run ends is the design's to choose, and so a way to signal.
    created: started.created,
    commit: set.hash,
    title: set.statement.title,
    ...runTermsSchema.parse(started),
    designer: submission?.designer,
    folderHash: submission?.folderHash,
    ...ended.results,
    burnedFamilies: ended.burned,
    withdrawnItems: ended.withdrawn.length,
    bar: bar && { ...bar, met: meetsBar(ended.results, bar) },
    entry: { seq: ended.seq, hash: ended.hash },
  };
}

/** Signing is deterministic: the same run gives the same bytes each time. */
export const signScorecard = (kept: KeptSet, run: Run): Signed<Scorecard> =>
  sign(identityOf(kept.vault), scorecardFormat, scorecardClaims(kept.file, run));

/** A run by the start of its id or, for the latest run of a design, by its name. Designers choose names, so ids go first. */
export function findRun(ledger: Ledger, reference: string): Run {
  const runs = [...ledger.runs.values()];
  const byId = runs.find(({ started }) => reference.length >= 6 && started.run.startsWith(reference));
  if (byId) return byId;
  const named = runs.filter(({ started }) => started.design === reference);
  const designers = new Set(named.map(({ submission }) => submission?.designer.signKey));
  if (designers.size === 1) return named.at(-1) as Run;
  const hint = 'List the runs and their ids with: trapseal status SET';
  throw designers.size === 0
    ? new TrapsealError('not-found', `This set has no run "${reference}".`, hint)
    : new TrapsealError('usage', `Designs from different people are named "${reference}". Give the run's id.`, hint);
}
