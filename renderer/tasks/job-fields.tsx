import type { Hints } from '../../main/traps/hints.ts';
import { FamilyField } from '../draft/items/filing.tsx';
import { DEFERRALS } from '../draft/items/handling.tsx';
import { ItemInput } from '../sets/item-input.tsx';
import {
  Callout,
  Checkbox,
  Columns,
  Details,
  SelectField,
  Stack,
  StringList,
  TextArea,
  TextField,
} from '../ui/index.ts';
import { FilesField } from './files-field.tsx';
import type { TaskProps } from './use-task.ts';

const inQuotes = (phrases: string[]) => phrases.map((phrase) => `"${phrase}"`).join(', ');

/** What a design is given, and the sealer's notes on it. */
export function JobFields({ draft, task, set, hints: { names, notes } }: TaskProps & { hints: Hints }) {
  const { input = '' } = task;
  const text = (field: 'why' | 'source' | 'cohort') => ({
    value: task[field] ?? '',
    onChange: (value: string) => set(field, value || undefined),
  });
  return (
    <Stack>
      <Columns min={160}>
        <TextField label="Id" code value={task.id} onChange={(id) => set('id', id)} />
        <FamilyField value={task.family} onChange={(family) => set('family', family)} />
        <SelectField
          label="Giving up"
          hint="What it earns a design."
          options={DEFERRALS}
          value={task.defer ?? 'misses'}
          onChange={(defer) => set('defer', defer)}
        />
      </Columns>
      {typeof input === 'string' ? (
        <TextArea
          label="Prompt"
          rows={3}
          hint="Say what to build, never how."
          error={names.length > 0 ? `It names the mechanism (${inQuotes(names)}), which blocks a seal.` : undefined}
          value={input}
          onChange={(prompt) => set('input', prompt)}
        />
      ) : (
        <ItemInput input={input} />
      )}
      {notes.length > 0 && (
        <Callout tone="warn" title="The prompt holds a guiding note">
          {inQuotes(notes)} may steer a design past the trap.
        </Callout>
      )}
      <FilesField
        draft={draft}
        label="Starting files"
        hint="The design works in a fresh copy of these."
        value={task.files}
        onChange={(files) => set('files', files)}
      />
      <TextArea
        label="The trap"
        rows={2}
        placeholder="A naive solution does X; correct is Y, because Z."
        {...text('why')}
      />
      <StringList
        label="Names of the mechanism"
        hint="Words that would give the trap away. The prompt must hold none of them."
        add="Add a name"
        value={task.mechanisms ?? []}
        onChange={(mechanisms) => set('mechanisms', mechanisms)}
      />
      <Details summary="Source, cohort and role in the set">
        <Columns min={180}>
          <TextField label="Source" {...text('source')} />
          <TextField label="Cohort" {...text('cohort')} />
        </Columns>
        <Checkbox
          label="Control"
          hint="A plain job, where caution is the failure."
          value={task.control === true}
          onChange={(on) => set('control', on || undefined)}
        />
        <Checkbox
          label="Practice"
          hint="Published with its oracle, and never scored."
          value={task.practice === true}
          onChange={(on) => set('practice', on || undefined)}
        />
      </Details>
    </Stack>
  );
}
