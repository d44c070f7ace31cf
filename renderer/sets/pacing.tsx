import { Columns, type Input, NumberField } from '../ui/index.ts';

export type Pacing = Pick<Input<'run'>, 'timeout' | 'concurrency' | 'rate'>;

export const PacingFields = ({ value, onChange }: { value: Pacing; onChange(value: Pacing): void }) => (
  <Columns min={150}>
    <NumberField
      label="Seconds for an item"
      name="timeout"
      placeholder="60"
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
