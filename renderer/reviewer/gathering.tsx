import { LockOpen } from 'lucide-react';
import { useState } from 'react';
import { Checkbox, Columns, Form, NextStep, plural, Section, useAction } from '../ui/index.ts';
import { EarlyField, PostedHashField } from './fields.tsx';
import { type Day, Holdings, Shares } from './holdings.tsx';
import { Release } from './release.tsx';

function Unseal({ day: { set, kept, canUnseal, sharesInHand, beforeOpeningDate } }: { day: Day }) {
  const unseal = useAction('unseal');
  const [commit, setCommit] = useState('');
  const [early, setEarly] = useState('');
  const [sure, setSure] = useState(false);
  const shortfall =
    set.quorum > 0 ? `It takes ${plural(set.quorum - sharesInHand, 'more share')}.` : 'Only its keeper can.';
  const submit = () =>
    unseal.run({ set: set.commit, commit: commit.trim() || undefined, early: early.trim() || undefined });
  return (
    <Section
      title="Unseal it here"
      lead="Checks the set against its commit hash, and judges every answer again. Nothing is written in plain text."
    >
      <Form
        action={unseal}
        submit="Unseal"
        icon={LockOpen}
        lacks={canUnseal ? kept && !sure && 'First confirm that no design is still to be run.' : shortfall}
        onSubmit={submit}
      >
        {canUnseal && <PostedHashField value={commit} onChange={setCommit} />}
        {beforeOpeningDate && canUnseal && <EarlyField label="Why open it early" value={early} onChange={setEarly} />}
        {kept && canUnseal && (
          <Checkbox
            label="The last design has been run"
            hint="The ledger will record the opening, and every family counts as burned from then on."
            value={sure}
            onChange={setSure}
          />
        )}
      </Form>
    </Section>
  );
}

function nextStep({ set, roles, record, kept, canUnseal, sharesInHand, beforeOpeningDate }: Day): string {
  if (beforeOpeningDate)
    return 'Wait for the opening date. To go ahead before it, you must give a reason, which the report shows.';
  if (canUnseal)
    return record || kept
      ? 'You have all that it takes. Unseal the set.'
      : "Add the keeper's record, then unseal the set.";
  if (set.quorum === 0) return `This set has no reviewers, so only ${set.keeper.name} can unseal it.`;
  if (roles.length === 0) return 'This set does not name you, so no share can be released to you.';
  const collect = `To open it here, have ${plural(set.quorum - sharesInHand, 'more share')} released to you.`;
  return roles.includes('reviewer')
    ? `Agree who opens the set. If it is someone else, release your share to them. ${collect}`
    : collect;
}

export const Gathering = ({ day }: { day: Day }) => (
  <>
    <NextStep>{nextStep(day)}</NextStep>
    <Columns min={420}>
      <Holdings day={day} />
      {day.set.quorum > 0 && <Shares day={day} />}
    </Columns>
    <Columns min={320}>
      {day.roles.length > 0 && <Unseal day={day} />}
      {day.roles.includes('reviewer') && <Release day={day} />}
    </Columns>
  </>
);
