import type { Summary } from '../../main/audit/summary.ts';
import { Badge, capitalise, count, dateTime, Row, Section, Table } from '../ui/index.ts';

type Party = Summary['exposure'][number];

function Bits({ bits }: Pick<Party, 'bits'>) {
  if (bits === 'unbounded') return <Badge tone="warn">Unbounded</Badge>;
  return bits === undefined ? null : `${count(bits)} bits`;
}

export const ExposureSection = ({ parties }: { parties: Party[] }) => (
  <Section
    title="Who was told what"
    lead="A design can choose its counts, and so signal through them. With a granted host or no sandbox, there is no bound on what it passed on."
  >
    <Table
      label="Exposure"
      rows={parties}
      columns={[
        {
          header: 'Who',
          cell: ({ who, fingerprint, roles }) => (
            <>
              <Row>
                <bdi>{who}</bdi>
                {roles.map((role) => (
                  <Badge key={role}>{capitalise(role)}</Badge>
                ))}
              </Row>
              <div className="muted">
                <code className="tight">{fingerprint}</code>
              </div>
            </>
          ),
        },
        { header: 'Told', cell: ({ told }) => capitalise(told.join('; ')) },
        { header: 'Runs left', numeric: true, cell: ({ runsLeft }) => runsLeft },
        { header: 'Most that scorecards carry', width: 110, numeric: true, cell: ({ bits }) => <Bits bits={bits} /> },
      ]}
    />
  </Section>
);

export const LedgerSection = ({ entries }: { entries: Summary['ledger'] }) => (
  <Section
    title="Ledger"
    lead="The keeper signs each entry over the one before, so none up to a scorecard can be dropped or changed. The newest is first."
  >
    <Table
      label="Ledger"
      rows={entries.toReversed()}
      columns={[
        { header: 'Entry', numeric: true, width: 48, cell: ({ seq }) => seq },
        { header: 'When', width: 160, cell: ({ created }) => dateTime(created) },
        { header: 'What', cell: ({ text }) => text },
        {
          header: 'Hash',
          width: 100,
          cell: ({ hash }) => (
            <code className="muted" title={hash}>
              {hash.slice(0, 12)}
            </code>
          ),
        },
      ]}
    />
  </Section>
);
