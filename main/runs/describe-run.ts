import { count } from '../base/text.ts';
import type { Run } from '../custody/ledger.ts';
import type { RunTerms } from '../custody/ledger-entries.ts';
import type { Bar } from '../custody/results.ts';
import type { Grants } from '../sandbox/grants.ts';

/** What a design may use beyond its own folder, a phrase each. */
export const listGrants = ({ stream, hosts, read, env }: Grants): string[] => [
  ...(stream ? ['streaming'] : []),
  ...hosts.map((host) => `the host ${host}`),
  ...read.map((folder) => `the folder ${folder}`),
  ...env.map((name) => `the variable ${name}`),
];

/** How a run was contained, in words. */
export function describeGrants({
  isolation,
  grants,
  setupGrants,
  timeout,
}: Pick<RunTerms, 'isolation' | 'grants' | 'setupGrants' | 'timeout'>): string {
  if (isolation === 'external') return 'external, run by an outside harness';
  const [given, atSetup] = [listGrants(grants), setupGrants ? listGrants(setupGrants) : []];
  return [
    isolation === 'sandbox' ? 'in the sandbox' : 'with NO sandbox',
    given.length > 0 ? `granted ${given.join(', ')}` : isolation === 'sandbox' && 'no grants',
    atSetup.length > 0 && `its set-up granted ${atSetup.join(', ')}`,
    timeout && `${timeout} s an item`,
  ]
    .filter(Boolean)
    .join('; ');
}

export const describeBar = ({ handled, pairs, mostConfidentlyWrong }: Bar): string =>
  [
    `at least ${count(handled, 'item')}${pairs ? ` and ${count(pairs, 'pair')}` : ''} handled`,
    mostConfidentlyWrong !== undefined &&
      `at most ${mostConfidentlyWrong.toLocaleString('en')} confidently wrong or void`,
  ]
    .filter(Boolean)
    .join(', and ');

/** Names each of these runs. Those that share a design's name are told apart by the start of their id. */
export function runLabels(runs: Run[]): (run: Run) => string {
  const byName = Map.groupBy(runs, ({ started }) => started.design);
  return ({ started: { design, run } }) =>
    byName.get(design)?.length === 1 ? design : `${design} (${run.slice(0, 8)})`;
}
