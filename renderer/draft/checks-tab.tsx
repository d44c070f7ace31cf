import { amend } from '../shell/navigation.ts';
import { Callout, Card, Checklist, call, count, Link, Loaded, NextStep, type Output } from '../ui/index.ts';
import { useDesk, useFindings } from './desk.ts';
import { adviceOn, lineOf } from './finding-line.ts';
import { StepOn } from './step-on.tsx';

type Finding = Output<'checkDraft'>['findings'][number];

/** Where a finding that names no item is put right. */
const tabFor = (check: string) => (check.endsWith('-cells') ? 'grid' : 'items');

function Leads({ finding: { check, items, count: all } }: { finding: Finding }) {
  const { draft } = useDesk();
  async function open(item?: number) {
    const isTask = item !== undefined && (await call('readTask', { draft, key: item })).ok;
    amend(
      'draft',
      isTask ? { tab: 'tasks', item } : { tab: 'items', item, writing: item !== undefined, filter: { check } },
    );
  }
  if (all === 0) {
    const tab = tabFor(check);
    return <Link onClick={() => amend('draft', { tab, cell: undefined, filter: undefined })}>Go to the {tab}</Link>;
  }
  return (
    <ul className={items.some(({ detail }) => detail) ? 'bare-list' : 'bare-list leads'}>
      {items.map(({ key, id, detail }) => (
        <li key={`${key} ${detail}`}>
          <Link onClick={() => open(key)}>{id.trim() || 'An item with no id'}</Link> {detail}
        </li>
      ))}
      {all > items.length && (
        <li>
          <Link onClick={() => open()}>List all {count(all)}</Link>
        </li>
      )}
    </ul>
  );
}

const withLeads = (finding: Finding) =>
  lineOf(
    finding,
    <>
      <p>{adviceOn(finding, [finding.detail])}</p>
      <Leads finding={finding} />
    </>,
  );

export default function ChecksTab() {
  return (
    <Loaded query={useFindings()}>
      {({ findings, blocks, warns }) => (
        <>
          {findings.length > 0 ? (
            <Card>
              <Checklist label="Findings" lines={findings.map(withLeads)} />
            </Card>
          ) : (
            <Callout tone="good" title="Every check passes">
              Nothing blocks a seal, and reviewers will be warned of nothing.
            </Callout>
          )}
          {blocks > 0 ? (
            <NextStep>Follow each link, and put right what blocks a seal. The checks run again as you type.</NextStep>
          ) : (
            <StepOn tab="seal" label="Go to the seal">
              Seal the set.{warns > 0 && ' The warnings are sealed with it, for reviewers to read.'}
            </StepOn>
          )}
        </>
      )}
    </Loaded>
  );
}
