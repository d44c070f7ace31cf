// What a keeper can do with a set besides running designs.
import { z } from 'zod';
import { writeRecord } from '../audit/record.ts';
import { familyNamed, writeReveal } from '../audit/reveal.ts';
import { TrapsealError } from '../base/errors.ts';
import { KeptSet } from '../custody/kept-set.ts';
import { sealText } from '../custody/set-keys.ts';
import { destination, operation, setReference } from './operation.ts';

const family = z.string().min(1);

/** Opens one family to everyone, with proofs, and burns it. */
export const reveal = operation(z.object({ set: setReference, family, ...destination }), async (input, context) =>
  writeReveal(await KeptSet.find(context.vault, input.set), input.family, input, context),
);

/** Marks a family as no longer unseen. Later scorecards and reports total it apart. */
export const burn = operation(
  z.object({ set: setReference, family, cause: z.enum(['taught', 'leaked']) }),
  async ({ family, cause, ...input }, { vault }) => {
    const kept = await KeptSet.find(vault, input.set);
    familyNamed(kept.manifest, family);
    vault.write(() => {
      const earlier = kept.ledger.burned.get(family);
      if (earlier) throw new TrapsealError('refused', `"${family}" is burned already: ${earlier}.`);
      kept.append({ type: 'burn', family, cause });
    });
    return { commit: kept.commit, family, cause };
  },
);

/** Withdraws an item by its id. The reason stays sealed until test day. */
export const erratum = operation(
  z.object({ set: setReference, item: z.string().min(1), reason: z.string().trim().min(1).max(10_000) }),
  async (input, context) => {
    const kept = await KeptSet.find(context.vault, input.set);
    const item = (await kept.open(context)).indexOf(input.item);
    const reason = await sealText(kept.manifest, input.reason);
    context.vault.write(() => {
      if (kept.ledger.withdrawn.has(item)) throw new TrapsealError('refused', 'That item is withdrawn already.');
      kept.append({ type: 'erratum', item, reason });
    });
    return { commit: kept.commit, withdrawn: kept.ledger.withdrawn.size };
  },
);

/** Writes the set, ledger, submissions and transcripts as one file for reviewers. */
export const record = operation(z.object({ set: setReference, ...destination }), async (input, context) => {
  const kept = await KeptSet.find(context.vault, input.set);
  const { out, statement } = await writeRecord(kept, input, context);
  const runs = [...kept.ledger.runs.values()];
  const unended = runs.filter(({ ended }) => !ended).length;
  return { out, commit: kept.commit, entries: statement.entries, runs: runs.length, unended };
});
