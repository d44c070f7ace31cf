import { FileDown } from 'lucide-react';
import type { Summary } from '../../main/audit/summary.ts';
import { ExportItems } from '../import/export-items.tsx';
import { ExposureSection, LedgerSection } from '../sets/history.tsx';
import { SetOverview } from '../sets/overview.tsx';
import { chooseReportFolder, SavedReport } from '../sets/report-folder.tsx';
import { StudyReport } from '../study/report.tsx';
import { RerunStudy } from '../study/rerun.tsx';
import { Button, Columns, Loaded, NextStep, slug, Tabs, useAction, useOperation } from '../ui/index.ts';
import { type Day, Holdings } from './holdings.tsx';
import { ItemsByDesigns } from './items-by-designs.tsx';
import { PostedHash } from './posted-hash.tsx';
import { Release } from './release.tsx';
import { RunsOpened } from './runs-opened.tsx';
import { SealedNotes } from './sealed-notes.tsx';
import { Verdict } from './verdict.tsx';

function Report({ summary, onItems }: { summary: Summary; onItems(): void }) {
  const write = useAction('writeOpened', { refetch: false });
  async function save() {
    const out = await chooseReportFolder(`${slug(summary.set.title)}-unsealed`);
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
        The report is a folder with this checklist, the items, every answer and the set's key, all in plain text.
      </NextStep>
      <SavedReport action={write} />
    </>
  );
}

const withDistinctRuns = (summary: Summary): Summary => ({
  ...summary,
  runs: summary.runs.map((run) => ({ ...run, design: run.label })),
});

function tabsOf(day: Day, summary: Summary, onTab: (tab: string) => void) {
  const set = day.set.commit;
  const verdict = (
    <>
      <Report summary={summary} onItems={() => onTab('items')} />
      <Verdict summary={summary} />
      <Columns min={420}>
        <Holdings day={day} />
        <PostedHash set={set} />
      </Columns>
      {day.roles.includes('reviewer') && <Release day={day} />}
    </>
  );
  const items = (
    <>
      <ItemsByDesigns summary={summary} operation="openedItems" />
      <ExportItems set={set} title={summary.set.title} />
    </>
  );
  const study = (plan: string) => (
    <>
      <RerunStudy set={set} plan={plan} />
      <StudyReport set={set} plan={plan} />
    </>
  );
  const history = (
    <>
      <ExposureSection parties={summary.exposure} />
      <LedgerSection entries={summary.ledger} />
    </>
  );
  const about = (
    <>
      <SetOverview set={summary.set} />
      <SealedNotes summary={summary} />
    </>
  );
  return [
    { id: 'verdict', label: 'Verdict', content: verdict },
    { id: 'runs', label: 'Results', content: <RunsOpened summary={summary} /> },
    { id: 'items', label: 'Items by designs', content: items },
    ...summary.studies.map(({ name }) => ({ id: `study ${name}`, label: `Study: ${name}`, content: study(name) })),
    ...(summary.ledger.length > 0 ? [{ id: 'history', label: 'History', content: history }] : []),
    { id: 'set', label: 'The set', content: about },
  ];
}

export const Opened = ({ day, tab = 'verdict', onTab }: { day: Day; tab?: string; onTab(tab: string): void }) => (
  <Loaded query={useOperation('openedSet', { set: day.set.commit })}>
    {(summary) => (
      <Tabs
        label="What was found"
        selected={tab}
        onSelect={onTab}
        tabs={tabsOf(day, withDistinctRuns(summary), onTab)}
      />
    )}
  </Loaded>
);
