import { TrapsealError } from '../../base/errors.ts';
import type { Ledger, Run } from '../../custody/ledger.ts';
import type { Results } from '../../custody/results.ts';
import { runLabels } from '../../runs/describe-run.ts';
import { findRun } from '../../runs/scorecard.ts';
import { meetsBar, totalOver } from '../../runs/tally.ts';

/** A run that has ended, under a name that no other run of its set has. */
export interface Entrant {
  label: string;
  run: Run;
  results: Results;
}

export const isBaseline = ({ run }: Entrant): boolean => run.started.purpose === 'baseline';
export const isScored = ({ results }: Entrant): boolean => results.verdict === 'scored';

/** Baselines first, each kind in the order of the ledger. */
export function entrantsOf(ledger: Ledger): Entrant[] {
  const ended = [...ledger.runs.values()].flatMap((run) => (run.ended ? [{ run, results: run.ended.results }] : []));
  const labelOf = runLabels(ended.map(({ run }) => run));
  const entrants = ended.map((each) => ({ ...each, label: labelOf(each.run) }));
  return entrants.sort((a, b) => Number(isBaseline(b)) - Number(isBaseline(a)));
}

export function findEntrant(ledger: Ledger, entrants: Entrant[], reference: string): Entrant {
  const run = findRun(ledger, reference);
  const found = entrants.find((each) => each.run === run);
  if (found) return found;
  throw new TrapsealError('refused', `The run of "${run.started.design}" has not ended.`, 'Resume or close it first.');
}

/** The latest run of the same design among another set's: the same name and, if it was submitted, the same files. */
export function sameDesign({ run }: Entrant, others: Entrant[]): Entrant | undefined {
  const same = others.filter(
    (other) =>
      other.run.started.design === run.started.design &&
      other.run.submission?.folderHash === run.submission?.folderHash,
  );
  return same.sort((a, b) => a.run.started.seq - b.run.started.seq).at(-1);
}

/** What the ledger says of a run, and so nothing that its scorecard does not. `counts` adds up all repeats. */
export function countsOf({ label, run: { started }, results }: Entrant) {
  return {
    label,
    isolation: started.isolation,
    verdict: results.verdict,
    handledByRepeat: results.repeats.map(({ total }) => total.handled),
    flipped: results.flipped,
    counts: totalOver(results.repeats),
  };
}
export type DesignCounts = ReturnType<typeof countsOf>;

export function describeEntrant(entrant: Entrant) {
  const { started, submission, bar } = entrant.run;
  return {
    run: started.run,
    design: started.design,
    designer: submission?.designer.name,
    purpose: started.purpose,
    ...countsOf(entrant),
    bar: bar && { ...bar, met: meetsBar(entrant.results, bar) },
  };
}
