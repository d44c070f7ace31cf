// What can be done with a set that this vault has unsealed.
import { z } from 'zod';
import { itemRow, matchingItems } from '../audit/item-rows.ts';
import { writeOpenedFolder } from '../audit/opened-folder.ts';
import { rerunSubmission } from '../audit/rerun.ts';
import { summarise } from '../audit/summary.ts';
import { auditOf } from '../audit/unseal.ts';
import { TrapsealError } from '../base/errors.ts';
import { recogniser } from '../custody/known-people.ts';
import { conditionsShape } from '../runs/permission.ts';
import { paceShape } from '../runs/schedule.ts';
import { findRun } from '../runs/scorecard.ts';
import { OUTCOMES } from '../traps/evidence.ts';
import { destination, operation, page, pinnedCommit, runReference, setReference } from './operation.ts';

/** The checklist, results and history, as `unseal` gave them. */
export const openedSet = operation(z.object({ set: setReference }), async ({ set }, context) =>
  summarise(await auditOf(context.vault, set, context), recogniser(context.vault.dir)),
);

/** Holds an unsealed set against the commit hash that was posted, from now on. */
export const expectCommit = operation(
  z.object({ set: setReference, commit: pinnedCommit }),
  async ({ set, commit }, context) => {
    const audit = await auditOf(context.vault, set, context, commit);
    return { matches: audit.set.file.hash.startsWith(commit) };
  },
);

/** Items by designs. Each row's `attempts` has a list of repeats for each run, in the order of `openedSet`'s runs. */
export const openedItems = operation(
  z.object({
    set: setReference,
    family: z.string().optional(),
    /** Items on which some attempt had this outcome, or on which the attempts differ. */
    only: z.enum([...OUTCOMES, 'differing']).optional(),
    search: z.string().max(1000).optional(),
    /** Answers as soon as the page is full. `total` is then only as far as it counted. */
    hasty: z.boolean().optional(),
    ...page,
  }),
  async ({ set, offset, limit, hasty, ...filter }, context) => {
    const audit = await auditOf(context.vault, set, context);
    const matching = await matchingItems(audit, filter, context, hasty ? offset + limit : undefined);
    return { total: matching.length, rows: matching.slice(offset, offset + limit).map((item) => itemRow(audit, item)) };
  },
);

/** Writes items.jsonl, attempts.csv, report.html and key.txt. */
export const writeOpened = operation(z.object({ set: setReference, ...destination }), async (input, context) => {
  const audit = await auditOf(context.vault, input.set, context);
  return { out: await writeOpenedFolder(audit, summarise(audit, recogniser(context.vault.dir)), input, context) };
});

/** Runs a recorded submission again, here, and gives the first `limit` answers that differ from the keeper's. */
export const rerun = operation(
  z.object({ set: setReference, run: runReference, ...conditionsShape, ...paceShape, limit: page.limit }),
  async (input, context) => {
    const audit = await auditOf(context.vault, input.set, context);
    const wanted = audit.history && findRun(audit.history.ledger, input.run).started;
    const run = audit.runs.find((each) => each.run.started.run === wanted?.run);
    if (!run)
      throw new TrapsealError('not-found', 'There is no transcript of that run.', "Unseal the keeper's record.");
    const differences = await rerunSubmission(audit, run, { ...input, vault: context.vault.dir }, context);
    const { design, run: id } = run.run.started;
    const found = { differing: differences.length, differences: differences.slice(0, input.limit) };
    return { design, run: id, items: audit.set.size, ...found };
  },
);
