import { KeyRound } from 'lucide-react';
import { useState } from 'react';
import { chooseDestination, Form, SavedFile, Section, SelectField, slug, useAction } from '../ui/index.ts';
import { EarlyField } from './fields.tsx';
import type { Day } from './holdings.tsx';

export function Release({ day: { set, opened, canUnseal, beforeOpeningDate } }: { day: Day }) {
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
      lead={`${opened ? 'If another wants to open the set too' : 'If someone else opens the set'}. Only they can use the file, and you cannot take it back.`}
    >
      <Form
        secondary={canUnseal}
        action={release}
        submit="Release and save…"
        icon={KeyRound}
        lacks={beforeOpeningDate && !early.trim() && 'First give a reason.'}
        onSubmit={save}
      >
        <SelectField
          label="To"
          hint={<code className="tight">{to}</code>}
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
