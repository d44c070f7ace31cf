import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { join, split } from 'shlex';
import { Button, IconButton } from './buttons.tsx';
import { TextField, type ValueProps } from './fields.tsx';
import { FieldGroup } from './form.tsx';

const filled = (rows: string[]) => rows.map((row) => row.trim()).filter(Boolean);
const same = (a: string[], b: string[]) => a.length === b.length && a.every((text, index) => text === b[index]);

interface StringListProps extends ValueProps<string[]> {
  /** The label of the button that adds a row. */
  add?: string;
  placeholder?: string;
  /** Each row is a sentence, and wraps. */
  sentences?: boolean;
}

/** A row for each string. What is typed counts at once, and a pasted list fills a row a line. Empty rows are left out of the value. */
export function StringList({ value, onChange, add = 'Add', placeholder, sentences, ...field }: StringListProps) {
  const Control = sentences ? 'textarea' : 'input';
  const [typed, setTyped] = useState(value);
  const [added, setAdded] = useState<number>();
  const rows = same(filled(typed), value) ? typed : value;
  const change = (next: string[]) => {
    setTyped(next);
    if (!same(filled(next), value)) onChange(filled(next));
  };
  const addRow = () => {
    setAdded(rows.length);
    change([...rows, '']);
  };
  return (
    <FieldGroup {...field}>
      {rows.map((row, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row has no identity but its place
        <div key={index} className="field-line">
          <Control
            className="input"
            aria-label={`${field.label} ${index + 1}`}
            autoFocus={index === added}
            spellCheck={false}
            placeholder={placeholder}
            value={row}
            onChange={({ target }) => change(rows.with(index, target.value))}
            onPaste={(event) => {
              const lines = filled(event.clipboardData.getData('text').split('\n'));
              if (sentences || lines.length < 2) return;
              event.preventDefault();
              change(rows.toSpliced(index, 1, ...filled([row]), ...lines));
            }}
            onKeyDown={(event) => {
              if (event.key !== 'Enter') return;
              event.preventDefault();
              addRow();
            }}
          />
          <IconButton icon={X} label={`Remove ${row || 'this row'}`} onClick={() => change(rows.toSpliced(index, 1))} />
        </div>
      ))}
      <div>
        <Button small icon={Plus} onClick={addRow}>
          {add}
        </Button>
      </div>
    </FieldGroup>
  );
}

function wordsOf(line: string): string[] | undefined {
  try {
    return split(line);
  } catch {
    return undefined;
  }
}

/** A command typed as in a shell. Its value is the program and its arguments, or nothing while a quote is open. */
export function CommandField({ value, onChange, ...field }: ValueProps<string[]> & { placeholder?: string }) {
  const [typed, setTyped] = useState(() => join(value));
  const line = same(wordsOf(typed) ?? [], value) ? typed : join(value);
  return (
    <TextField
      {...field}
      code
      value={line}
      error={wordsOf(line) ? field.error : 'A quote is not closed, or the line ends in a backslash.'}
      onChange={(next) => {
        setTyped(next);
        onChange(wordsOf(next) ?? []);
      }}
    />
  );
}

export const CommandLine = ({ command }: { command: readonly string[] }) => (
  <code className="chip">{join(command)}</code>
);
