import { TrapsealError } from '../../base/errors.ts';
import { grantedFolders, grantedVariables } from '../../sandbox/check-grants.ts';
import type { TaskItem } from '../../traps/item.ts';
import { isWithinTerms, type OracleTerms, oracleNeeds, oracleTermsOf } from '../../traps/oracle-terms.ts';
import type { Setting } from './program.ts';

/** A set is someone else's code too. Throws unless its oracles need nothing, or were allowed it and can have it. */
export function checkOracleTerms(terms: OracleTerms | undefined, allowed: boolean, { vault }: Setting): void {
  const needs = oracleNeeds(terms);
  if (!terms || needs.length === 0) return;
  if (!allowed) {
    throw new TrapsealError(
      'not-granted',
      `The tasks' oracles ask to ${needs.join('; ')}.\nThey are the sealer's code, and may run the design's work with those rights.`,
      'If you agree to that, pass --allow-oracles.',
    );
  }
  grantedFolders(terms.read, vault);
  grantedVariables(terms.env);
}

/** Whoever gave the grant saw only what the manifest states, so no task may take more. */
export function assertGranted(task: TaskItem, granted: OracleTerms | undefined): void {
  if (isWithinTerms(oracleTermsOf([task]) as OracleTerms, granted)) return;
  throw new TrapsealError('not-granted', "A task's oracle asks for more than was stated and granted.");
}
