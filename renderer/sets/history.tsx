import type { Summary } from '../../main/audit/summary.ts';
import { Badge, capitalise, dateTime, plural, Row, Section, Table } from '../ui/index.ts';
import './sets.css';

type Party = Summary['exposure'][number];

const Told = ({ party: { told, runsLeft, bits } }: { party: Party }) => (
  <>
    <p>{capitalise(told.join('; '))}</p>
    {bits === 'unbounded' && <Badge tone="warn">No bound on what was passed on</Badge>}
    <p className="muted small">
      {typeof bits === 'number' && `Their scorecards carry at most ${plural(bits, 'bit')}. `}
      {runsLeft !== undefined && `${plural(runsLeft, 'run')} left.`}
    </p>
  </>
);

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
          width: 290,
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
        { header: 'Told', cell: (party) => <Told party={party} /> },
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
        { header: 'What', cell: ({ text }) => text },
        {
          header: 'When, and its hash',
          width: '25%',
          cell: ({ created, hash }) => (
            <div className="row muted small ledger-stamp">
              <span>{dateTime(created)}</span>
              <code title={hash}>{hash.slice(0, 12)}</code>
            </div>
          ),
        },
      ]}
    />
  </Section>
);
