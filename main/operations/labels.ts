import { z } from 'zod';
import { hasLedger } from '../../store/ledger.ts';
import { holdingsOf } from '../audit/holdings.ts';
import { labelTasks } from '../audit/task-labels.ts';
import { RescoredRun } from '../audit/transcripts.ts';
import { auditOf } from '../audit/unseal.ts';
import { TrapsealError } from '../base/errors.ts';
import { KeptSet } from '../custody/kept-set.ts';
import { StoredTranscript } from '../runs/transcript.ts';
import { operation, setReference, type VaultContext } from './operation.ts';

async function keepersRuns(kept: KeptSet, disclose: boolean | undefined, context: VaultContext) {
  kept.permitLook('items', disclose);
  const set = await kept.open(context);
  const runs: RescoredRun[] = [];
  for (const run of kept.ledger.runs.values()) {
    const bytes = new StoredTranscript(kept.vault, run.started.run).whole();
    runs.push(await RescoredRun.from(set, run, bytes, context));
  }
  return { set, runs };
}

/** What the runs have shown of each task: for the keeper, as a look at the items, and for whoever has unsealed the set. */
export const taskLabels = operation(
  z.object({ set: setReference, disclose: z.boolean().optional() }),
  async (input, context) => {
    const { vault } = context;
    const { hash, statement } = (await holdingsOf(vault, input.set)).set;
    if (!statement.oracles) throw new TrapsealError('usage', 'This set has no tasks, and only tasks get labels.');
    const { set, runs } = hasLedger(vault, hash)
      ? await keepersRuns(KeptSet.byCommit(vault, hash), input.disclose, context)
      : await auditOf(vault, input.set, context);
    return { commit: hash, tasks: labelTasks(set, runs) };
  },
);
