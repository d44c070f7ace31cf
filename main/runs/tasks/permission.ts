import { TrapsealError } from '../../base/errors.ts';
import { grantedFolders, grantedVariables } from '../../sandbox/check-grants.ts';
import { resolveProgram } from '../../sandbox/program.ts';
import type { Item, TaskItem } from '../../traps/item.ts';
import { isWithinTerms, type OracleTerms, oracleNeeds, oracleTermsOf } from '../../traps/oracle-terms.ts';
import { installedProgram } from './oracle.ts';

/** A set is someone else's code too. Throws unless its oracles need nothing, or were allowed it and can have it. */
export function checkOracleTerms(terms: OracleTerms | undefined, allowed: boolean, vault: string): void {
  const needs = oracleNeeds(terms);
  if (!terms || needs.length === 0) return;
  if (!allowed) {
    throw new TrapsealError(
      'not-granted',
      `The tasks' oracles would ${needs.join('; ')}.\nThey are the sealer's code, and may run the design's work with those rights.`,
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

/** Call it before a run spends its budget on tasks that could only be void. It names nothing but a missing program. */
export async function checkThatOraclesStart(items: Item[], granted: OracleTerms | undefined): Promise<void> {
  const programs = new Set<string | undefined>();
  for (const item of items) {
    if (item.kind !== 'task') continue;
    assertGranted(item, granted);
    for (const own of [item.oracle, item.tools]) if (typeof own === 'object') programs.add(installedProgram(own));
  }
  for (const program of programs) {
    if (program === undefined) continue;
    await resolveProgram([program], '/').catch(() => {
      const message = `The set's tasks need the program "${program}", which is not installed.`;
      throw new TrapsealError('cannot-start', message, 'Install it, or add its folder to PATH. No budget was spent.');
    });
  }
}
