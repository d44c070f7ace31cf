import { LedgerSection } from '../sets/history.tsx';
import { go } from '../shell/navigation.ts';
import { Button, Loaded, SaveFile, Section, slug, useOperation } from '../ui/index.ts';
import { type SetStatus, WithStatus } from './status.tsx';
import type { SetTabProps } from './tabs.ts';
import { UnendedRuns } from './unended.tsx';

function Record({ status }: { status: SetStatus }) {
  const { commit, title, reviewers } = status;
  const alone = reviewers.length === 0;
  return (
    <Section
      title="The record, for test day"
      lead={`One file with the set, the ledger, and every submission and answer, all still sealed. ${alone ? 'This set has no reviewers, so you can unseal it without one.' : 'Reviewers open it with their shares.'}`}
      actions={<Button onClick={() => go('opening', { set: commit })}>Go to test day</Button>}
    >
      <UnendedRuns status={status} />
      <SaveFile
        primary={!alone}
        operation="record"
        input={{ set: commit }}
        label="Save the record…"
        name={`${slug(title)}.traprecord`}
      >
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
