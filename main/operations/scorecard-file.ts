import { describeScorecard } from '../audit/describe.ts';
import { TrapsealError, toFailure } from '../base/errors.ts';
import { checkFileDestination, type Destination, writeOutput } from '../base/output.ts';
import type { KeptSet } from '../custody/kept-set.ts';
import { recogniser } from '../custody/known-people.ts';
import type { Run } from '../custody/ledger.ts';
import { shortHash } from '../custody/manifest.ts';
import { signScorecard } from '../runs/scorecard.ts';

/** Call before a run, so that a bad destination costs no budget. */
export function checkOptionalFile({ out, force }: Partial<Destination>): void {
  if (out !== undefined) checkFileDestination({ out, force });
}

/** Signs a run's scorecard, writes it if there is an `out`, and describes it. */
export async function handOutScorecard(kept: KeptSet, run: Run, { out, force }: Partial<Destination>) {
  const { statement, line } = signScorecard(kept, run);
  const unwritten = (error: unknown) => {
    const { code, message } = toFailure(error);
    const again = `trapseal scorecard ${shortHash(kept.commit)} ${statement.run.slice(0, 8)} --out FILE`;
    throw new TrapsealError(code, message, `The run is in the ledger, so do not run it again. Use: ${again}`);
  };
  const written = out && (await writeOutput({ out, force }, [line]).catch(unwritten));
  return { ...describeScorecard(statement, recogniser(kept.vault.dir)), out: written };
}
