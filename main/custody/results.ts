// What a run is counted as, in the ledger and on scorecards. Every number here is one that Trapseal counted.
import { z } from 'zod';
import { amount } from './fields.ts';

export const countsSchema = z.object({
  items: amount,
  handled: amount,
  confidentlyWrong: amount,
  missed: amount,
  void: amount,
});
export type Counts = z.infer<typeof countsSchema>;

const ratioSchema = z.object({ total: amount, handled: amount });

const repeatSchema = z.object({
  total: countsSchema,
  families: z.array(z.object({ name: z.string(), ...countsSchema.shape })),
  pairs: ratioSchema,
  wholeFamilies: ratioSchema,
  controls: countsSchema,
  /** Given where the set has tasks, and `passedSecond` where it allows a second attempt. */
  tasks: z.object({ total: amount, passedFirst: amount, passedSecond: amount.optional() }).optional(),
  /** These two are given once a family is burned. */
  unseen: countsSchema.optional(),
  burned: countsSchema.optional(),
  /** Given once an item is withdrawn. */
  withoutWithdrawn: countsSchema.optional(),
});
export type RepeatCounts = z.infer<typeof repeatSchema>;

const share = z.number().min(0).max(1);
const passRatesSchema = z.object({ passAt1: share, passAt2: share.optional(), auc2: share.optional() });
export type PassRates = z.infer<typeof passRatesSchema>;

export const resultsSchema = z.object({
  verdict: z.enum(['scored', 'inconclusive']),
  repeats: z.array(repeatSchema).min(1),
  /** Items whose outcome was not the same in every repeat. */
  flipped: amount,
  /** Of the tasks, over all repeats. */
  passRates: passRatesSchema.optional(),
});
export type Results = z.infer<typeof resultsSchema>;

/** What a design must reach, on average over its repeats. */
export const barSchema = z.object({
  handled: amount,
  pairs: amount.optional(),
  mostConfidentlyWrong: amount.optional(),
});
export type Bar = z.infer<typeof barSchema>;
