import { useState } from 'react';
import { TextArea, type ValueProps } from '../../ui/index.ts';

/** For the rare value that is neither text nor a simple target. Text that is not JSON is kept, and not saved. */
export function JsonField<T>({ value, onChange, ...field }: ValueProps<T>) {
  const [typed, setTyped] = useState<{ text: string; of: string; broken?: boolean }>();
  const mine = typed?.of === JSON.stringify(value) ? typed : undefined;
  function type(text: string) {
    try {
      const parsed = JSON.parse(text);
      setTyped({ text, of: JSON.stringify(parsed) });
      onChange(parsed);
    } catch {
      setTyped({ text, of: JSON.stringify(value), broken: true });
    }
  }
  return (
    <TextArea
      {...field}
      code
      rows={1}
      error={mine?.broken ? 'This is not JSON yet, so it is not saved.' : undefined}
      value={mine?.text ?? JSON.stringify(value, null, 2)}
      onChange={type}
    />
  );
}
