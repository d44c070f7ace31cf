import { useState } from 'react';
import {
  BlockList,
  Columns,
  FailureNotice,
  NumberField,
  RadioGroup,
  Stack,
  TextField,
  useOperation,
} from '../ui/index.ts';

type Test = 'fisher' | 'paired';

const RATES = { from: 'Rate without', to: 'Rate with', power: 'Power wanted', alpha: 'Alpha' };

export function PowerCalculator(first: { test: Test }) {
  const [rates, setRates] = useState({ from: '40%', to: '20%', power: '80%', alpha: '0.05' });
  const [test, setTest] = useState(first.test);
  const [sides, setSides] = useState<'1' | '2'>('2');
  const [correlation, setCorrelation] = useState<number>();
  const [size, setSize] = useState<number>();
  const question = { ...rates, test, sides: Number(sides) as 1 | 2, correlation, size };
  const { data, error } = useOperation('calculatePower', question, { keepPrevious: true });
  const [, faulty = '', complaint] = /^(\w+): (.*)$/.exec(error?.message ?? '') ?? [];
  const errorOf = (name: string) => (name === faulty ? complaint : undefined);
  return (
    <Stack>
      <Columns min={100}>
        {(Object.keys(RATES) as (keyof typeof RATES)[]).map((name) => (
          <TextField
            key={name}
            label={RATES[name]}
            error={errorOf(name)}
            value={rates[name]}
            onChange={(value) => setRates({ ...rates, [name]: value })}
          />
        ))}
        <NumberField
          label="Your size"
          placeholder="optional"
          min={1}
          error={errorOf('size')}
          value={size}
          onChange={setSize}
        />
      </Columns>
      <Columns min={170}>
        <RadioGroup
          label="Test"
          value={test}
          onChange={setTest}
          options={[
            { value: 'paired', label: 'Paired exact', hint: 'The arms meet the same variants.' },
            { value: 'fisher', label: "Fisher's exact", hint: 'Every attempt is independent.' },
          ]}
        />
        <RadioGroup
          label="Sides"
          value={sides}
          onChange={setSides}
          options={[
            { value: '2', label: 'Two-sided' },
            { value: '1', label: 'One-sided' },
          ]}
        />
        <NumberField
          label="Correlation of the arms"
          hint="How far a variant that traps one arm tends to trap the other. Zero is the cautious guess."
          placeholder="0"
          step={0.1}
          disabled={test !== 'paired'}
          error={errorOf('correlation')}
          value={correlation}
          onChange={setCorrelation}
        />
      </Columns>
      {error && !faulty && <FailureNotice failure={error} />}
      {data && !error && <BlockList blocks={data.blocks} />}
    </Stack>
  );
}
