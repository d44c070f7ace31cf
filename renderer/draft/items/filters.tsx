import { X } from 'lucide-react';
import { useRef } from 'react';
import { amend } from '../../shell/navigation.ts';
import { Button, capitalise, SelectField, TextField } from '../../ui/index.ts';
import { useFamilyNames, useFindings } from '../desk.ts';
import { useShortcuts } from '../shortcuts.ts';
import type { DraftTabProps } from '../tabs.ts';

type Filter = NonNullable<DraftTabProps['filter']>;

const ROLES = {
  paired: 'Pairs',
  unpaired: 'Unpaired traps',
  control: 'Controls',
  practice: 'Practice items',
  task: 'Tasks',
};

interface FiltersProps {
  filter?: Filter;
  search: string;
  onSearch(search: string): void;
  toList(): void;
}

export function Filters({ filter = {}, search, onSearch, toList }: FiltersProps) {
  const field = useRef<HTMLInputElement>(null);
  const families = new Set([...useFamilyNames(), filter.family ?? ''].filter(Boolean));
  const found = useFindings().data?.findings.filter(({ count }) => count > 0) ?? [];
  const checks = new Set([...found.map(({ check }) => check), filter.check ?? ''].filter(Boolean));
  const narrow = (change: Filter) =>
    amend('draft', { filter: { ...filter, ...change }, item: undefined, writing: false });
  useShortcuts({ '/': () => field.current?.select() });
  return (
    <>
      <TextField
        ref={field}
        type="search"
        label="Search"
        hideLabel
        placeholder="Search"
        value={search}
        onChange={(text) => {
          onSearch(text);
          narrow({});
        }}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' && event.key !== 'ArrowDown') return;
          event.preventDefault();
          toList();
        }}
      />
      <SelectField<string>
        label="Show"
        hideLabel
        value={filter.check ?? filter.role ?? ''}
        options={[
          { value: '', label: 'All items' },
          ...Object.entries(ROLES).map(([value, label]) => ({ value, label })),
          ...[...checks]
            .filter((check) => !(check in ROLES))
            .map((value) => ({ value, label: capitalise(value.replaceAll('-', ' ')) })),
        ]}
        onChange={(value) =>
          narrow(
            value in ROLES
              ? { role: value as Filter['role'], check: undefined }
              : { role: undefined, check: value || undefined },
          )
        }
      />
      <SelectField<string>
        label="Family shown"
        hideLabel
        value={filter.family ?? ''}
        options={[{ value: '', label: 'All families' }, ...families]}
        onChange={(family) => narrow({ family: family || undefined })}
      />
      {filter.cell && (
        <Button icon={X} title="Show items from every cell" onClick={() => narrow({ cell: undefined })}>
          {filter.cell}
        </Button>
      )}
    </>
  );
}
