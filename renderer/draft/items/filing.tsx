import { Checkbox, Columns, SelectField, Stack, SuggestField, TextField, type ValueProps } from '../../ui/index.ts';
import { useDesk, useFamilyNames } from '../desk.ts';
import { Editable } from '../editable.tsx';
import type { Half } from './half.ts';

export const FamilyField = (props: Omit<ValueProps<string>, 'label'> & { autoFocus?: boolean }) => (
  <SuggestField label="Family" hint="Its name is public." suggestions={useFamilyNames()} {...props} />
);

/** Where a pair, or an item on its own, belongs in the set. */
export function Filing({ halves }: { halves: [Half, ...Half[]] }) {
  const { save, view } = useDesk();
  const [first] = halves;
  const setAll =
    <Name extends 'family' | 'cell' | 'practice'>(field: Name) =>
    (value: ReturnType<typeof first.get<Name>>) =>
      save(...halves.map((half) => half.edit(field, value)));
  const cell = first.get('cell') ?? '';
  const cells = new Set([...view.sealed.cells.map(({ name }) => name), cell].filter(Boolean));
  const families = [...new Set(halves.map((half) => half.get('family')))];
  const of = (half: Half) => (halves.length > 1 ? ` of the ${half.role.toLowerCase()}` : '');
  return (
    <Editable>
      <Stack>
        <Columns min={220}>
          <FamilyField
            value={first.get('family')}
            onChange={setAll('family')}
            {...(families.length > 1 && { hint: `The copy is in "${families[1]}". Typing here moves both.` })}
          />
          <SelectField<string>
            label="Cell of the grid"
            options={[{ value: '', label: 'None' }, ...cells]}
            value={cell}
            onChange={setAll('cell')}
          />
          {halves.map((half) => (
            <Stack key={half.key} gap="small">
              <TextField label={`Id${of(half)}`} value={half.get('id')} onChange={(id) => save(half.edit('id', id))} />
              <Checkbox
                label={halves.length > 1 ? `The ${half.role.toLowerCase()} is a control` : 'A control'}
                value={half.get('control') ?? false}
                onChange={(control) => save(half.edit('control', control))}
              />
            </Stack>
          ))}
        </Columns>
        <Checkbox
          label="For practice"
          hint="Published with the set, with its answer and its why, and never scored."
          value={halves.some((half) => half.get('practice'))}
          onChange={setAll('practice')}
        />
      </Stack>
    </Editable>
  );
}
