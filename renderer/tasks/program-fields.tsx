import type { Files, TaskCommand } from '../../main/traps/task.ts';
import { TextField } from '../ui/index.ts';
import { commandLine } from './command-line.ts';
import { FilesField } from './files-field.tsx';

interface ProgramProps<Program> {
  draft: string;
  /** As in "Oracle command" and "Oracle files". */
  name: string;
  placeholder: string;
  hint: string;
  value: Program;
  onChange(value: Program): void;
}

/** A command with its own files. */
export function ProgramFields<Program extends { command: TaskCommand; files?: Files }>(props: ProgramProps<Program>) {
  const { draft, name, placeholder, hint, value, onChange } = props;
  return (
    <>
      <TextField
        label={`${name} command`}
        code
        {...{ placeholder, hint }}
        value={commandLine(value.command)}
        onChange={(command) => onChange({ ...value, command })}
      />
      <FilesField
        draft={draft}
        label={`${name} files`}
        value={value.files}
        onChange={(files) => onChange({ ...value, files })}
      />
    </>
  );
}
