import { UserPlus } from 'lucide-react';
import { Button, Checkbox, FieldGroup, Link, NumberField, SelectField, TextField, useOperation } from '../ui/index.ts';
import { useMeeting } from '../vault/meeting.tsx';
import { quorumOf, type TermsAsked } from './terms-asked.ts';

export function TermFields({ value, onChange }: { value: TermsAsked; onChange(value: TermsAsked): void }) {
  const { keeper, reviewers, opens, budget } = value;
  const change = (changed: Partial<TermsAsked>) => onChange({ ...value, ...changed });
  const review = (fingerprint: string, does: boolean) =>
    change({
      quorum: undefined,
      reviewers: [...reviewers.filter((other) => other !== fingerprint), ...(does ? [fingerprint] : [])],
    });
  const people = useOperation('listPeople', {}).data?.people ?? [];
  const others = people.filter(({ trust }) => trust !== 'you');
  const newKeeper = useMeeting(({ fingerprint }) => change({ keeper: fingerprint }));
  const newReviewer = useMeeting(({ fingerprint }) => review(fingerprint, true));
  return (
    <>
      <SelectField
        label="Keeper"
        hint={
          <>
            Holds the key and runs designs. A keeper who is not you sees counts only.{' '}
            <Link onClick={newKeeper.start}>Name someone new…</Link>
          </>
        }
        options={[
          { value: '', label: 'Me' },
          ...others.map(({ name, fingerprint }) => ({
            value: fingerprint,
            label: `${name} (${fingerprint.slice(0, 9)}…)`,
          })),
        ]}
        value={keeper ?? ''}
        onChange={(chosen) => change({ keeper: chosen || undefined })}
      />
      <FieldGroup label="Reviewers" hint="Each holds a share of the key.">
        {[...others, ...people.filter(({ trust }) => trust === 'you' && others.length > 0)].map(
          ({ name, fingerprint, trust }) => (
            <Checkbox
              key={fingerprint}
              label={trust === 'you' ? 'Me' : name}
              hint={trust !== 'you' && <code className="tight">{fingerprint}</code>}
              value={reviewers.includes(fingerprint)}
              onChange={(does) => review(fingerprint, does)}
            />
          ),
        )}
        <div>
          <Button small icon={UserPlus} onClick={newReviewer.start}>
            Add a person…
          </Button>
        </div>
      </FieldGroup>
      {reviewers.length > 1 && (
        <SelectField
          label="Quorum"
          hint="How many of them it takes to unseal the set."
          options={reviewers.map((_, index) => ({
            value: `${index + 1}`,
            label: `${index + 1} of ${reviewers.length}`,
          }))}
          value={String(quorumOf(value))}
          onChange={(chosen) => change({ quorum: Number(chosen) })}
        />
      )}
      <TextField
        label="Opening date"
        name="opens"
        type="date"
        hint="Optional. Opening it sooner then takes a stated reason."
        value={opens ?? ''}
        onChange={(date) => change({ opens: date || undefined })}
      />
      <NumberField
        label="Runs for each designer"
        name="budget"
        min={0}
        hint="Every scorecard tells a little of the set."
        value={budget}
        onChange={(runs) => change({ budget: runs })}
      />
      {newKeeper.dialog}
      {newReviewer.dialog}
    </>
  );
}
