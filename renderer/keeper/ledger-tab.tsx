import { LedgerSection } from '../sets/history.tsx';
import { go } from '../shell/navigation.ts';
import { Button, Callout, Loaded, plural, SaveFile, Section, slug, useOperation } from '../ui/index.ts';
import { type SetStatus, WithStatus } from './status.tsx';
import type { SetTabProps } from './tabs.ts';

function Record({ status: { commit, title, reviewers, runs } }: { status: SetStatus }) {
  const unended = runs.filter(({ results }) => !results).length;
  const alone = reviewers.length === 0;
  return (
    <Section
      title="The record, for test day"
      lead={`One file with the set, the ledger, and every submission and answer, all still sealed. ${alone ? 'This set has no reviewers, so you can unseal it without one.' : 'Reviewers open it with their shares.'}`}
      actions={<Button onClick={() => go('opening', { set: commit })}>Go to test day</Button>}
    >
      {unended > 0 && (
        <Callout tone="warn" title={`${plural(unended, 'run')} did not end`}>
          That fails a line of the reviewers’ checklist. Resume or end each one first.
        </Callout>
      )}
      <SaveFile operation="record" input={{ set: commit }} label="Save the record…" name={`${slug(title)}.traprecord`}>
        {!alone && 'Send it to the reviewer who will open the set. Save a new one if you run anything more.'}
      </SaveFile>
    </Section>
  );
}

export default function LedgerTab({ set }: SetTabProps) {
  return (
    <>
      <WithStatus set={set}>{(status) => <Record status={status} />}</WithStatus>
      <Loaded query={useOperation('setLedger', { set })}>{({ entries }) => <LedgerSection entries={entries} />}</Loaded>
    </>
  );
}
