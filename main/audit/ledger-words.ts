import { showDate } from '../base/dates.ts';
import { count } from '../base/text.ts';
import type { Ledger, Logged } from '../custody/ledger.ts';
import { nameWithKey } from '../custody/person.ts';
import { describeBar, describeGrants } from '../runs/describe-run.ts';

function inWords(entry: Logged, { runs, plans }: Ledger): string {
  switch (entry.type) {
    case 'sealed':
      return 'The keeper took charge of the sealed set.';
    case 'admission':
      return `${nameWithKey(entry.designer)} was admitted as a designer.`;
    case 'submission':
      return `"${entry.design}" came in from ${nameWithKey(entry.designer)}.`;
    case 'run-started':
      return `"${entry.design}" started a ${entry.purpose} run of ${count(entry.repeats, 'repeat')}: ${describeGrants(entry)}.`;
    case 'run-ended':
      return `The run of "${runs.get(entry.run)?.started.design}" ended, ${entry.results.verdict}.`;
    case 'disclosure':
      return `Disclosed to ${entry.to}: ${entry.family === undefined ? `the ${entry.what}` : `the family "${entry.family}"`}.`;
    case 'burn':
      return `The family "${entry.family}" was burned: ${entry.cause}.`;
    case 'erratum':
      return 'An item was withdrawn. The reason is sealed.';
    case 'bar':
      return `The bar was set: ${describeBar(entry.bar)}.`;
    case 'plan':
      return `The plan "${entry.plan}" was signed, with the hash ${entry.version}.`;
    case 'amendment':
    case 'deviation': {
      const early = plans.get(entry.plan)?.changes.find(({ seq }) => seq === entry.seq)?.beforeFirstResult;
      const what = entry.type === 'amendment' ? 'An amendment to' : 'A deviation from';
      return `${what} "${entry.plan}" was signed ${early ? 'before the first result' : 'after its study began'}.`;
    }
    case 'batch-started':
      return `"${entry.plan}" started a ${entry.stage} batch of ${count(entry.attempts, 'attempt')}: ${describeGrants(entry)}.`;
    case 'batch-ended':
      return `The batch of "${entry.plan}" ${entry.complete ? 'reached its size' : 'was stopped short of its size'}.`;
    case 'restored':
      return `The vault was restored from a backup of ${showDate(entry.backupMade)}.`;
    case 'unsealed':
      return entry.early ? `The set was unsealed early: "${entry.early}".` : 'The set was unsealed.';
  }
}

/** The ledger as people read it. It holds nothing sealed. */
export const describeLedger = (ledger: Ledger) =>
  ledger.entries.map((entry) => {
    const { seq, type, created, hash } = entry;
    return { seq, type, created, hash, text: inWords(entry, ledger) };
  });
