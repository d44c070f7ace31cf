import { UserPlus } from 'lucide-react';
import {
  Button,
  Checkbox,
  FieldGroup,
  type Input,
  NumberField,
  SelectField,
  TextField,
  useOperation,
} from '../ui/index.ts';
import { useMeeting } from '../vault/meeting.tsx';

/** People are given by their fingerprints. */
export type TermsAsked = Pick<Input<'seal'>, 'keeper' | 'quorum' | 'opens' | 'budget'> & { reviewers: string[] };

export function TermFields({ value, onChange }: { value: TermsAsked; onChange(value: TermsAsked): void }) {
  const { keeper, reviewers, quorum, opens, budget } = value;
  const change = (changed: Partial<TermsAsked>) => onChange({ ...value, ...changed });
  const review = (fingerprint: string, does: boolean) =>
    change({
      quorum: undefined,
      reviewers: [...reviewers.filter((other) => other !== fingerprint), ...(does ? [fingerprint] : [])],
    });
  const people = useOperation('listPeople', {}).data?.people ?? [];
  const others = people.filter(({ trust }) => trust !== 'you');
  const meeting = useMeeting();
  const majority = Math.floor(reviewers.length / 2) + 1;
  return (
    <>
      <SelectField
        label="Keeper"
        hint="Holds the key and runs designs. A keeper who is not you sees counts only."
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
      <FieldGroup label="Reviewers" hint="Each holds a share of the key. With none, the keeper unseals alone.">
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
          <Button small icon={UserPlus} onClick={meeting.start}>
            Add a person…
          </Button>
        </div>
      </FieldGroup>
      {reviewers.length > 1 && (
        <SelectField
          label="Quorum"
          hint="How many of them it takes to open the set."
          options={reviewers.map((_, index) => ({
            value: `${index + 1}`,
            label: `${index + 1} of ${reviewers.length}`,
          }))}
          value={String(quorum ?? majority)}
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
      {meeting.dialog}
    </>
  );
}
