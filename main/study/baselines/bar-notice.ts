import { z } from 'zod';
import { TrapsealError } from '../../base/errors.ts';
import { type Claims, format, statesExactly } from '../../custody/envelope.ts';
import { amount, hashSchema } from '../../custody/fields.ts';
import type { Ledger, Logged } from '../../custody/ledger.ts';
import { type EntryOf, runTermsSchema } from '../../custody/ledger-entries.ts';
import { barSchema, resultsSchema } from '../../custody/results.ts';
import { countsOf, entrantsOf, isBaseline } from './entrants.ts';

/** What a keeper hands to designers: the bar, and the counts of the baselines that had run when it was signed. */
export const barNoticeFormat = format('bar', 0, {
  commit: hashSchema,
  title: z.string(),
  bar: barSchema,
  baselines: z.array(
    z.object({
      label: z.string(),
      isolation: runTermsSchema.shape.isolation,
      verdict: resultsSchema.shape.verdict,
      handledByRepeat: z.array(amount).min(1),
      flipped: amount,
      counts: resultsSchema.shape.repeats.element,
    }),
  ),
  /** The ledger entry that holds the bar. Its hash pins every entry before it. */
  entry: z.object({ seq: amount, hash: hashSchema }),
});
export type BarNotice = z.infer<typeof barNoticeFormat>;

/** Like a scorecard, it says nothing that the ledger does not. No designer's run is in it. */
export function barNoticeClaims(
  ledger: Ledger,
  { seq, hash, created, bar }: Logged<EntryOf<'bar'>>,
): Claims<BarNotice> {
  const earlier = entrantsOf(ledger).filter((each) => isBaseline(each) && (each.run.ended?.seq ?? seq) < seq);
  // A later run of the same name would change a label, and with it the signed bytes.
  const baselines = earlier.map((each) => countsOf({ ...each, label: each.run.started.design }));
  return { created, commit: ledger.set.hash, title: ledger.set.statement.title, bar, baselines, entry: { seq, hash } };
}

export function checkBarNotice(ledger: Ledger, notice: BarNotice, name: string): void {
  const entry = ledger.all('bar').find(({ hash }) => hash === notice.entry.hash);
  if (entry && statesExactly(notice, barNoticeClaims(ledger, entry))) return;
  const isAhead = notice.entry.seq >= ledger.entries.length;
  throw new TrapsealError(
    'broken-ledger',
    `The bar in ${name} is ${isAhead ? 'later than the end of' : 'not what stands in'} the ledger.`,
    isAhead ? 'Ask the keeper for a new record.' : 'The keeper has signed two different histories of this set.',
  );
}
