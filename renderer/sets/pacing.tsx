import { Columns, type Input, NumberField } from '../ui/index.ts';

export type Pacing = Pick<Input<'run'>, 'timeout' | 'concurrency' | 'rate'>;

interface PacingProps {
  value: Pacing;
  /** The time limit of the run that is resumed, or run again. */
  before?: number;
  onChange(value: Pacing): void;
}

export const PacingFields = ({ value, before = 60, onChange }: PacingProps) => (
  <Columns min={150}>
    <NumberField
      label="Seconds for an item"
      name="timeout"
      placeholder={String(before)}
      value={value.timeout}
      onChange={(timeout) => onChange({ ...value, timeout })}
    />
    <NumberField
      label="Items at once"
      name="concurrency"
      placeholder="automatic"
      value={value.concurrency}
      onChange={(concurrency) => onChange({ ...value, concurrency })}
    />
    <NumberField
      label="Items a minute"
      name="rate"
      placeholder="no limit"
      value={value.rate}
      onChange={(rate) => onChange({ ...value, rate })}
    />
  </Columns>
);
