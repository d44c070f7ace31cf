import { ShieldCheck, ShieldOff, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunDescription } from '../../main/audit/describe.ts';
import type { RunTerms } from '../../main/custody/ledger-entries.ts';
import type { Results } from '../../main/custody/results.ts';
import { Badge, dateTime, Link, OutcomeBar, OutcomeLegend, Person, Row, Stack, Table } from '../ui/index.ts';
import { outOf } from './results.tsx';

const ISOLATION = {
  sandbox: { tone: 'good', icon: ShieldCheck, words: 'Sandboxed' },
  unsandboxed: { tone: 'warn', icon: ShieldOff, words: 'No sandbox' },
  external: { tone: 'warn', icon: Unplug, words: 'Outside harness' },
} as const;

export function IsolationBadge({ isolation }: Pick<RunTerms, 'isolation'>) {
  const { tone, icon, words } = ISOLATION[isolation];
  return (
    <Badge tone={tone} icon={icon}>
      {words}
    </Badge>
  );
}

/** The counts of all repeats, added up. */
export function overRepeats({ repeats }: Results) {
  const add = (pick: (repeat: Results['repeats'][number]) => number) =>
    repeats.reduce((sum, repeat) => sum + pick(repeat), 0);
  return {
    items: add(({ total }) => total.items),
    handled: add(({ total }) => total.handled),
    confidentlyWrong: add(({ total }) => total.confidentlyWrong),
    missed: add(({ total }) => total.missed),
    void: add(({ total }) => total.void),
    pairs: { total: add(({ pairs }) => pairs.total), handled: add(({ pairs }) => pairs.handled) },
  };
}

type Listed = Pick<RunDescription, 'design' | 'purpose' | 'isolation' | 'results' | 'designer'> & {
  started?: string;
  going?: boolean;
};

function DesignCell({ run, onOpen }: { run: Listed; onOpen?(): void }) {
  const { design, purpose, isolation, results } = run;
  return (
    <>
      <Row>
        {onOpen ? <Link onClick={onOpen}>{design}</Link> : <strong>{design}</strong>}
        {purpose !== 'designer' && <Badge>Baseline</Badge>}
        {isolation !== 'sandbox' && <IsolationBadge isolation={isolation} />}
        {results?.verdict === 'inconclusive' && <Badge tone="warn">Inconclusive</Badge>}
        {results && results.repeats.length > 1 && <Badge>{results.repeats.length} repeats</Badge>}
      </Row>
      {run.started && <div className="muted small">{dateTime(run.started)}</div>}
    </>
  );
}

interface RunTableProps<Run> {
  runs: Run[];
  onOpen?(run: Run): void;
  action?(run: Run): ReactNode;
}

export function RunTable<Run extends Listed>({ runs, onOpen, action }: RunTableProps<Run>) {
  const rows = runs.map((run) => ({ run, counts: run.results && overRepeats(run.results) }));
  return (
    <Stack gap="small">
      <Table
        label="Runs"
        rows={rows}
        columns={[
          { header: 'Design', cell: ({ run }) => <DesignCell run={run} onOpen={onOpen && (() => onOpen(run))} /> },
          runs.some(({ designer }) => designer) && {
            header: 'Signed by',
            cell: ({ run }) => run.designer && <Person compact person={run.designer} />,
          },
          {
            header: 'Outcomes',
            width: '24%',
            cell: ({ counts, run }) =>
              counts ? (
                <OutcomeBar counts={counts} />
              ) : (
                <Badge tone={run.going ? 'info' : 'warn'}>{run.going ? 'Under way' : 'Not ended'}</Badge>
              ),
          },
          { header: 'Handled', numeric: true, cell: ({ counts }) => counts && outOf(counts.handled, counts.items) },
          rows.some(({ counts }) => counts?.pairs.total) && {
            header: 'Pairs',
            numeric: true,
            cell: ({ counts }) => counts && outOf(counts.pairs.handled, counts.pairs.total),
          },
          action !== undefined && {
            header: 'Actions',
            hideHeader: true,
            numeric: true,
            cell: ({ run }) => action(run),
          },
        ]}
      />
      <OutcomeLegend />
    </Stack>
  );
}
