import { FilePlus, FolderOpen, Save, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Destination } from '../../main/base/output.ts';
import { Button, IconButton } from './buttons.tsx';
import type { ValueProps } from './fields.tsx';
import { dialogFor } from './file-dialog.ts';
import { Field, FieldGroup } from './form.tsx';
import { fileName } from './format.ts';
import { Stack } from './layout.tsx';
import { SavedFile } from './notices.tsx';
import { type Input, type OperationName, useAction } from './operations.ts';
import { ActionStatus } from './progress.tsx';

/** Asks where to save `name`. The dialog has already asked about replacing a file, hence `force`. */
export async function chooseDestination(name: string): Promise<Destination | undefined> {
  const extensions = name.includes('.') ? name.split('.').slice(-1) : undefined;
  const out = await window.trapseal.chooseSavePath({ ...dialogFor(`Save ${name}`, extensions), defaultPath: name });
  return out ? { out, force: true } : undefined;
}

interface PathProps {
  folder?: boolean;
  /** Without dots. */
  extensions?: string[];
}

/** The end of a long path says more than its start. */
function showEnd(input: HTMLInputElement | null) {
  if (input && input !== document.activeElement) input.scrollLeft = input.scrollWidth;
}

/** A path, typed or chosen in the system's dialog. */
export function PathField({ value, onChange, folder, extensions, ...field }: ValueProps<string> & PathProps) {
  async function choose() {
    const path = await window.trapseal[folder ? 'chooseFolder' : 'chooseFile'](dialogFor(field.label, extensions));
    if (path) onChange(path);
  }
  return (
    <Field {...field}>
      {(control) => (
        <div className="field-line">
          <input
            {...control}
            className="input"
            data-code
            spellCheck={false}
            ref={(input) => showEnd(input)}
            value={value}
            onChange={({ target }) => onChange(target.value)}
          />
          <Button icon={FolderOpen} disabled={field.disabled} onClick={choose}>
            {folder ? 'Choose folder…' : 'Choose file…'}
          </Button>
        </div>
      )}
    </Field>
  );
}

/** Several files or folders. `add` labels the button. */
export function PathList({
  value,
  onChange,
  folder,
  extensions,
  add,
  ...field
}: ValueProps<string[]> & PathProps & { add: string }) {
  async function choose() {
    const options = dialogFor(field.label, extensions);
    const paths = folder ? [await window.trapseal.chooseFolder(options)] : await window.trapseal.chooseFiles(options);
    onChange([...new Set([...value, ...paths.filter((path) => path !== undefined)])]);
  }
  return (
    <FieldGroup {...field}>
      {value.map((path) => (
        <div key={path} className="field-line">
          <code className="chip" title={path}>
            {folder ? path : fileName(path)}
          </code>
          <IconButton
            icon={X}
            label={`Remove ${fileName(path)}`}
            onClick={() => onChange(value.filter((other) => other !== path))}
          />
        </div>
      ))}
      <div>
        <Button small icon={folder ? FolderOpen : FilePlus} onClick={choose}>
          {add}
        </Button>
      </div>
    </FieldGroup>
  );
}

interface SaveProps<Name extends OperationName> {
  /** An operation that takes `out` and `force`. */
  operation: Name;
  input: Omit<Input<Name>, keyof Destination>;
  /** The file name to suggest. */
  name: string;
  label: string;
  primary?: boolean;
  /** What to do with the file, once it is saved. */
  children?: ReactNode;
}

/** A button that asks where, writes a file through an operation, and says where it went. */
export function SaveFile<Name extends OperationName>({
  operation,
  input,
  name,
  label,
  primary,
  children,
}: SaveProps<Name>) {
  const action = useAction(operation);
  const [path, setPath] = useState('');
  async function save() {
    const destination = await chooseDestination(name);
    if (!destination) return;
    setPath(destination.out);
    action.run({ ...input, ...destination } as Input<Name>);
  }
  return (
    <Stack gap="small">
      <Button variant={primary ? 'primary' : undefined} icon={Save} busy={action.running} onClick={save}>
        {label}
      </Button>
      <ActionStatus action={action} />
      {action.result !== undefined && <SavedFile path={path}>{children}</SavedFile>}
    </Stack>
  );
}
