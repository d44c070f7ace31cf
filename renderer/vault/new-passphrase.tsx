import { useState } from 'react';
import { TextField } from '../ui/fields.tsx';

/** A new passphrase, typed twice. `confirm` says whether it may be used, and shows why if not. */
export function useNewPassphrase(label: string) {
  const [value, setValue] = useState('');
  const [again, setAgain] = useState('');
  const [asked, setAsked] = useState(false);
  return {
    value,
    confirm() {
      setAsked(true);
      return value !== '' && value === again;
    },
    fields: (
      <>
        <TextField
          label={label}
          type="password"
          hint="It cannot be recovered: without it, your vault stays shut for good. Five unrelated words make a strong one."
          error={asked && !value ? 'It cannot be empty.' : undefined}
          value={value}
          onChange={setValue}
        />
        <TextField
          label="Type it again"
          type="password"
          error={asked && value !== again ? 'The two do not match.' : undefined}
          value={again}
          onChange={setAgain}
        />
      </>
    ),
  };
}
