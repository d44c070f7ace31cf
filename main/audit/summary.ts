import type { Ledger, Run, Standing } from '../custody/ledger.ts';
import type { Recognise } from '../custody/person.ts';
import { runLabels } from '../runs/describe-run.ts';
import { exposureOf } from '../runs/exposure.ts';
import { meetsBar } from '../runs/tally.ts';
import { describeRun, describeSet } from './describe.ts';
import { describeLedger } from './ledger-words.ts';
import { labelTasks } from './task-labels.ts';
import type { Audit } from './unseal.ts';

const WARNED_ITEMS_NAMED = 20;

/** A burn or an erratum that came after a run still bears on it. The unsealing itself bears only on later runs. */
function hindsight(ledger: Ledger, { ended }: Run): Standing {
  const marked = [...ledger.burned].filter(([, cause]) => cause !== 'unsealed').map(([family]) => family);
  return { burned: [...new Set([...marked, ...(ended?.burned ?? [])])], withdrawn: [...ledger.withdrawn] };
}

/** All that test day found, but the items. Its results are counted afresh from the transcripts. */
export function summarise({ set, history, runs, studies, checks, ceremony, errata }: Audit, recognise: Recognise) {
  const ledger = history?.ledger;
  const labelOf = runLabels(runs.map(({ run }) => run));
  return {
    commit: set.file.hash,
    ok: checks.every(({ result }) => result !== 'fail'),
    checks,
    set: describeSet(set.file, recognise),
    opened: ceremony.opened,
    opener: recognise(ceremony.opener),
    early: ceremony.early,
    shares: ceremony.shares.map((share) => ({ ...share, holder: recognise(share.holder) })),
    runs: runs.map((rescored) => {
      const { run, tally } = rescored;
      const results = rescored.results(hindsight(ledger as Ledger, run));
      const bar = run.bar && { ...run.bar, met: meetsBar(results, run.bar) };
      const { cost, tokens } = tally;
      return {
        ...describeRun(run, recognise),
        label: labelOf(run),
        ended: run.ended !== undefined,
        results,
        bar,
        cost,
        tokens,
      };
    }),
    studies: studies.map(({ name, plan }) => ({ name, question: plan.question })),
    burned: [...(ledger?.burned ?? [])].flatMap(([family, cause]) => (cause === 'unsealed' ? [] : { family, cause })),
    errata: errata.map(({ item, ...erratum }) => ({ id: set.outlines[item]?.id ?? '', ...erratum })),
    tasks: labelTasks(set, runs),
    probes: set.notes.probes.map(({ generator, ...probe }) => probe),
    grid: set.notes.grid,
    warnings: set.notes.warnings.map(({ items, ...warning }) => ({
      ...warning,
      count: items.length,
      items: items.slice(0, WARNED_ITEMS_NAMED),
    })),
    exposure: ledger ? exposureOf(ledger) : [],
    ledger: ledger ? describeLedger(ledger) : [],
  };
}
export type Summary = ReturnType<typeof summarise>;
