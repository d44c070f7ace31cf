import { Plus, Trash2 } from 'lucide-react';
import type { Reference } from '../../main/traps/task.ts';
import { Button, Checkbox, Columns, Details, SelectField, Stack, TextField } from '../ui/index.ts';
import { commandLine } from './command-line.ts';
import { FilesField } from './files-field.tsx';
import type { TaskProps } from './use-task.ts';

const ROLES = [
  { value: 'correct', label: 'Correct: must pass' },
  { value: 'naive', label: 'Naive: must fail' },
  { value: 'wrong', label: 'Shortcut or bypass: must fail' },
] as const;

interface ReferenceProps {
  draft: string;
  value: Reference;
  onChange(value: Reference): void;
  onRemove(): void;
}

const replyOf = ({ command, defer }: Reference) =>
  command !== undefined ? 'what its program prints' : defer ? 'it gives up' : 'the job is done';

function OneReference({ draft, value, onChange, onRemove }: ReferenceProps) {
  const change = (fields: Partial<Reference>) => onChange({ ...value, ...fields });
  return (
    <fieldset className="task-reference stack" aria-label={`${value.role} reference`}>
      <Columns min={180}>
        <SelectField label="Role" options={ROLES} value={value.role} onChange={(role) => change({ role })} />
        <TextField
          label="Name"
          placeholder="optional"
          value={value.name ?? ''}
          onChange={(name) => change({ name: name || undefined })}
        />
      </Columns>
      <FilesField
        draft={draft}
        label="Its files"
        hint={value.command === undefined ? 'Laid over the starting files.' : 'The folder of the program below.'}
        value={value.files}
        onChange={(files) => change({ files })}
      />
      <Details summary={`Its reply: ${replyOf(value)}`}>
        <Checkbox
          label="It gives up"
          disabled={value.command !== undefined}
          value={value.defer === true}
          onChange={(defer) => change({ defer })}
        />
        <TextField
          label="Command"
          hint="Makes it a program that is run as a design is, and so can call tools."
          code
          value={commandLine(value.command)}
          onChange={(command) => change({ command: command || undefined })}
        />
      </Details>
      <Button small variant="quiet" icon={Trash2} onClick={onRemove}>
        Remove the reference
      </Button>
    </fieldset>
  );
}

export function ReferenceFields({ draft, task: { references = [] }, set }: TaskProps) {
  const lacking = ROLES.find(({ value }) => !references.some(({ role }) => role === value))?.value ?? 'wrong';
  return (
    <Stack>
      <p className="lead">Solutions for the probe to try. Only their hashes and results are sealed.</p>
      {references.map((reference, at) => (
        <OneReference
          // biome-ignore lint/suspicious/noArrayIndexKey: a reference has no identity but its place
          key={at}
          draft={draft}
          value={reference}
          onChange={(changed) => set('references', references.with(at, changed))}
          onRemove={() => set('references', references.toSpliced(at, 1))}
        />
      ))}
      <Button icon={Plus} onClick={() => set('references', [...references, { role: lacking }])}>
        Add a reference
      </Button>
    </Stack>
  );
}
