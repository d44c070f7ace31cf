import { KeyRound, LockOpen } from 'lucide-react';
import { useState } from 'react';
import {
  Checkbox,
  Columns,
  chooseDestination,
  Form,
  NextStep,
  plural,
  SavedFile,
  Section,
  SelectField,
  slug,
  TextField,
  useAction,
} from '../ui/index.ts';
import { type Day, Holdings, Shares } from './holdings.tsx';

const EarlyField = (props: { label: string; value: string; onChange(value: string): void }) => (
  <TextField
    name="early"
    codes={['too-early']}
    hint="The opening date has not come. The report will show your reason."
    {...props}
  />
);

export function Release({ day: { set, canUnseal, beforeOpeningDate } }: { day: Day }) {
  const release = useAction('release');
  const named = [...set.reviewers, set.keeper, set.sealer].filter(({ trust }) => trust !== 'you');
  const people = [...new Map(named.map((person) => [person.fingerprint, person])).values()];
  const [to, setTo] = useState(people[0]?.fingerprint ?? '');
  const [early, setEarly] = useState('');
  async function save() {
    const me = set.reviewers.find(({ trust }) => trust === 'you')?.name ?? '';
    const destination = await chooseDestination(`${slug(me)}.trapshare`);
    if (destination) await release.run({ set: set.commit, to, early: early.trim() || undefined, ...destination });
  }
  if (people.length === 0) return null;
  return (
    <Section
      title="Release your share"
      lead="If someone else opens the set. Only they can use the file, and you cannot take it back."
    >
      <Form
        secondary={canUnseal}
        action={release}
        submit="Release and save…"
        icon={KeyRound}
        disabled={beforeOpeningDate && !early.trim()}
        onSubmit={save}
      >
        <SelectField
          label="To"
          hint={<code>{to}</code>}
          options={people.map(({ name, fingerprint }) => ({ value: fingerprint, label: name }))}
          value={to}
          onChange={setTo}
        />
        {beforeOpeningDate && <EarlyField label="Why release it early" value={early} onChange={setEarly} />}
      </Form>
      {release.result && (
        <SavedFile path={release.result.out}>
          Send it to <bdi>{release.result.to.name}</bdi>.
        </SavedFile>
      )}
    </Section>
  );
}

function Unseal({ day: { set, kept, canUnseal, beforeOpeningDate } }: { day: Day }) {
  const unseal = useAction('unseal');
  const [commit, setCommit] = useState('');
  const [early, setEarly] = useState('');
  const [sure, setSure] = useState(false);
  const submit = () =>
    unseal.run({ set: set.commit, commit: commit.trim() || undefined, early: early.trim() || undefined });
  return (
    <Section
      title="Unseal it here"
      lead="Checks the set against its commit hash, and judges every answer again. Nothing is written in plain text."
    >
      <Form action={unseal} submit="Unseal" icon={LockOpen} disabled={!canUnseal || (kept && !sure)} onSubmit={submit}>
        <TextField
          label="Commit hash posted at sealing"
          name="commit"
          code
          disabled={!canUnseal}
          hint="Optional. Take it from where it was posted, not from this screen."
          value={commit}
          onChange={setCommit}
        />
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
  if (beforeOpeningDate) return 'Wait for the opening date. Until then, each reviewer’s app asks for a reason.';
  if (canUnseal)
    return record || kept
      ? 'You have all that it takes. Unseal the set.'
      : 'Add the keeper’s record, then unseal the set.';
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
