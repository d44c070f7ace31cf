import type { Summary } from '../../main/audit/summary.ts';
import { SealedProbes } from '../tasks/labels.tsx';
import { Checklist, capitalise, dateTime, Section, Table } from '../ui/index.ts';

/** What the sealer and keeper had sealed along with the items. */
export const SealedNotes = ({ summary: { errata, warnings, grid, probes } }: { summary: Summary }) => (
  <>
    {errata.length > 0 && (
      <Section title="Withdrawn items">
        <Table
          label="Errata"
          rows={errata}
          columns={[
            { header: 'Item', cell: ({ id }) => <code>{id}</code> },
            { header: 'When', cell: ({ created }) => dateTime(created) },
            { header: 'Why', cell: ({ reason }) => reason },
          ]}
        />
      </Section>
    )}
    {warnings.length > 0 && (
      <Section title="Warnings at sealing">
        <Checklist
          label="Warnings at sealing"
          lines={warnings.map(({ message, items }) => ({ state: 'warning', title: message, reason: items.join(', ') }))}
        />
      </Section>
    )}
    {probes.length > 0 && <SealedProbes probes={probes} />}
    {grid.length > 0 && (
      <Section title="The sealer's grid">
        <Table
          label="Grid"
          rows={grid}
          columns={[
            { header: 'Part', cell: ({ part }) => part },
            { header: 'Guide word', cell: ({ word }) => word },
            { header: 'Decision', cell: ({ decision }) => capitalise(decision) },
            { header: 'Why', cell: ({ reason }) => reason },
          ]}
        />
      </Section>
    )}
  </>
);
