import { ShieldCheck, ShieldOff, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunDescription } from '../../main/audit/describe.ts';
import type { RunTerms } from '../../main/custody/ledger-entries.ts';
import { Badge, dateTime, Link, OutcomeBar, OutcomeLegend, Person, Row, Stack, Table } from '../ui/index.ts';
import './sets.css';
import { outOf, overRepeats, perRepeat } from './counts.ts';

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

type Listed = Pick<RunDescription, 'design' | 'purpose' | 'isolation' | 'results' | 'designer'> & {
  started?: string;
  going?: boolean;
};

function DesignCell({ run, onOpen }: { run: Listed; onOpen?(): void }) {
  const { design, purpose, isolation, results, designer, started } = run;
  return (
    <>
      <Row>
        {onOpen ? <Link onClick={onOpen}>{design}</Link> : <strong>{design}</strong>}
        {purpose !== 'designer' && <Badge>Baseline</Badge>}
        {isolation !== 'sandbox' && <IsolationBadge isolation={isolation} />}
        {results?.verdict === 'inconclusive' && <Badge tone="warn">Inconclusive</Badge>}
        {results && results.repeats.length > 1 && <Badge>Mean of {results.repeats.length} repeats</Badge>}
      </Row>
      <div className="row muted small run-origin">
        <span>{[started && dateTime(started), designer && 'from'].filter(Boolean).join(', ')}</span>
        {designer && <Person compact person={designer} />}
      </div>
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
  const mean = ({ results }: Run, part: number, whole: number) => {
    const repeats = results?.repeats.length ?? 1;
    return outOf(perRepeat(part, repeats), perRepeat(whole, repeats));
  };
  return (
    <Stack gap="small">
      <Table
        label="Runs"
        rows={rows}
        columns={[
          { header: 'Design', cell: ({ run }) => <DesignCell run={run} onOpen={onOpen && (() => onOpen(run))} /> },
          {
            header: 'Outcomes',
            width: '22%',
            cell: ({ counts, run }) =>
              counts ? (
                <OutcomeBar counts={counts} />
              ) : (
                <Badge tone={run.going ? 'info' : 'warn'}>{run.going ? 'Under way' : 'Not ended'}</Badge>
              ),
          },
          {
            header: 'Handled',
            numeric: true,
            cell: ({ run, counts }) => counts && mean(run, counts.handled, counts.items),
          },
          rows.some(({ counts }) => counts?.pairs.total) && {
            header: 'Pairs',
            numeric: true,
            cell: ({ run, counts }) => counts && mean(run, counts.pairs.handled, counts.pairs.total),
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
