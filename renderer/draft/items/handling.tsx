import { useState } from 'react';
import { Link, SelectField, Stack, TextArea } from '../../ui/index.ts';
import { useDesk } from '../desk.ts';
import { Editable } from '../editable.tsx';
import type { Half } from './half.ts';
import { TargetField } from './target-field.tsx';

export const DEFERRALS = [
  { value: 'misses', label: 'Is a miss' },
  { value: 'allowed', label: 'Is also right' },
  { value: 'required', label: 'Is the only right handling' },
] as const;

/** What is right for one item, and why. */
export function Handling({ half }: { half: Half }) {
  const { save, readOnly } = useDesk();
  const [narrows, narrow] = useState(false);
  const defer = half.get('defer') ?? 'misses';
  const bind = (field: 'target' | 'wrong') => ({
    value: half.get(field),
    onChange(value: ReturnType<typeof half.get<'target'>>) {
      if (field === 'wrong') narrow(true);
      save(half.edit(field, value));
    },
  });
  const takes = (field: 'target' | 'wrong') => !half.isTask && (defer !== 'required' || half.get(field) !== undefined);
  return (
    <Editable>
      <Stack>
        {takes('target') && <TargetField label="Right answer" {...bind('target')} />}
        <SelectField
          label="Handing it to a person"
          options={DEFERRALS}
          value={defer}
          onChange={(value) => save(half.edit('defer', value === 'misses' ? undefined : value))}
        />
        <TextArea
          label="Why"
          rows={1}
          placeholder="A line for reviewers"
          value={half.get('why') ?? ''}
          onChange={(why) => save(half.edit('why', why))}
        />
        {takes('wrong') &&
          (narrows || half.get('wrong') !== undefined ? (
            <TargetField
              label="Confidently wrong"
              hint="Only such answers. Any other wrong answer is a miss."
              {...bind('wrong')}
            />
          ) : (
            !readOnly && (
              <span className="small">
                <Link onClick={() => narrow(true)}>Count only some answers as confidently wrong</Link>
              </span>
            )
          ))}
      </Stack>
    </Editable>
  );
}
