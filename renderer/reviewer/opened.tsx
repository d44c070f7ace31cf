import { FileDown } from 'lucide-react';
import type { Summary } from '../../main/audit/summary.ts';
import { ExportItems } from '../import/export-items.tsx';
import { ExposureSection, LedgerSection } from '../sets/history.tsx';
import { SetOverview } from '../sets/overview.tsx';
import { StudyReport } from '../study/report.tsx';
import { RerunStudy } from '../study/rerun.tsx';
import { SealedProbes } from '../tasks/labels.tsx';
import {
  ActionStatus,
  Button,
  Checklist,
  capitalise,
  dateTime,
  Loaded,
  NextStep,
  SavedFile,
  Section,
  slug,
  Table,
  Tabs,
  useAction,
  useOperation,
} from '../ui/index.ts';
import { Release } from './gathering.tsx';
import { type Day, Holdings } from './holdings.tsx';
import { ItemsByDesigns } from './items-by-designs.tsx';
import { RunsOpened } from './runs-opened.tsx';
import { Verdict } from './verdict.tsx';

function Report({ summary, onItems }: { summary: Summary; onItems(): void }) {
  const write = useAction('writeOpened', { refetch: false });
  async function save() {
    const out = await window.trapseal.chooseSavePath({
      title: 'Name a new folder for the report',
      defaultPath: `${slug(summary.set.title)}-unsealed`,
    });
    if (out) await write.run({ set: summary.commit, out });
  }
  return (
    <>
      <NextStep
        actions={
          <>
            <Button onClick={onItems}>Read the answers</Button>
            <Button variant="primary" icon={FileDown} busy={write.running} onClick={save}>
              Save the report…
            </Button>
          </>
        }
      >
        The report is a folder with this checklist, the items, every answer and the set’s key, all in plain text.
      </NextStep>
      <ActionStatus action={write} />
      {write.result && (
        <SavedFile path={write.result.out}>
          Open <code>report.html</code> in any browser.
        </SavedFile>
      )}
    </>
  );
}

/** What the sealer and keeper had sealed along with the items. */
const SealedNotes = ({ summary: { errata, warnings, grid, probes } }: { summary: Summary }) => (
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
      <Section title="The sealer’s grid">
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

export function Opened({ day, tab = 'verdict', onTab }: { day: Day; tab?: string; onTab(tab: string): void }) {
  const set = day.set.commit;
  return (
    <Loaded query={useOperation('openedSet', { set })}>
      {(summary) => (
        <Tabs
          label="What was found"
          selected={tab}
          onSelect={onTab}
          tabs={[
            {
              id: 'verdict',
              label: 'Verdict',
              content: (
                <>
                  <Report summary={summary} onItems={() => onTab('items')} />
                  <Verdict summary={summary} />
                  <Holdings day={day} />
                  {day.roles.includes('reviewer') && <Release day={day} />}
                </>
              ),
            },
            { id: 'runs', label: 'Results', content: <RunsOpened summary={summary} /> },
            {
              id: 'items',
              label: 'Items by designs',
              content: (
                <>
                  <ItemsByDesigns summary={summary} operation="openedItems" />
                  <ExportItems set={set} title={summary.set.title} />
                </>
              ),
            },
            ...summary.studies.map(({ name }) => ({
              id: `study ${name}`,
              label: `Study: ${name}`,
              content: (
                <>
                  <RerunStudy set={set} plan={name} />
                  <StudyReport set={set} plan={name} />
                </>
              ),
            })),
            ...(summary.ledger.length > 0
              ? [
                  {
                    id: 'history',
                    label: 'History',
                    content: (
                      <>
                        <ExposureSection parties={summary.exposure} />
                        <LedgerSection entries={summary.ledger} />
                      </>
                    ),
                  },
                ]
              : []),
            {
              id: 'set',
              label: 'The set',
              content: (
                <>
                  <SetOverview set={summary.set} />
                  <SealedNotes summary={summary} />
                </>
              ),
            },
          ]}
        />
      )}
    </Loaded>
  );
}
