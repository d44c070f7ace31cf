import { FilePlus, FileUp, FolderOpen, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Files, TaskFile } from '../../main/traps/task.ts';
import {
  ActionStatus,
  Button,
  byteSize,
  Checkbox,
  FieldGroup,
  Row,
  TextArea,
  TextField,
  useAction,
} from '../ui/index.ts';

interface FilesProps {
  draft: string;
  label: string;
  hint?: string;
  value: Files | undefined;
  onChange(files: Files): void;
}

const unpacked = (file: TaskFile) => (typeof file === 'string' ? { text: file, executable: undefined } : file);

function NewFile({ taken, onAdd, onCancel }: { taken: Files; onAdd(name: string): void; onCancel(): void }) {
  const [typed, setTyped] = useState('');
  const name = typed.trim();
  const error = Object.hasOwn(taken, name) ? 'There is a file of that name already.' : undefined;
  const add = () => name && !error && onAdd(name);
  return (
    <div className="task-new-file">
      <TextField
        label="File name"
        placeholder="src/main.py"
        code
        autoFocus
        error={error}
        value={typed}
        onChange={setTyped}
        onKeyDown={({ key }) => (key === 'Enter' ? add() : key === 'Escape' && onCancel())}
      />
      <Row>
        <Button small disabled={!name || error !== undefined} onClick={add}>
          Add the file
        </Button>
        <Button small variant="quiet" onClick={onCancel}>
          Cancel
        </Button>
      </Row>
    </div>
  );
}

interface FileProps {
  name: string;
  file: TaskFile;
  open: boolean;
  onChange(file: TaskFile): void;
  onRemove(): void;
}

function OneFile({ name, file, open, onChange, onRemove }: FileProps) {
  const [shown, setShown] = useState(open);
  const full = unpacked(file);
  const change = (next: typeof full) => onChange('text' in next && !next.executable ? next.text : next);
  return (
    <details className="task-file" open={shown} onToggle={({ currentTarget }) => setShown(currentTarget.open)}>
      <summary>
        <code>{name}</code>
        <span className="muted small">
          {byteSize('text' in full ? full.text.length : Math.floor((full.base64.length * 3) / 4))}
        </span>
      </summary>
      {shown && (
        <div className="stack" data-gap="small">
          {'text' in full ? (
            <TextArea
              label={name}
              hideLabel
              code
              rows={3}
              value={full.text}
              onChange={(text) => change({ ...full, text })}
            />
          ) : (
            <p className="muted">This file is not text, so it can only be replaced.</p>
          )}
          <Row spread>
            <Checkbox
              label="Executable"
              value={full.executable === true}
              onChange={(executable) => change({ ...full, executable })}
            />
            <Button small variant="quiet" icon={Trash2} onClick={onRemove}>
              Remove the file
            </Button>
          </Row>
        </div>
      )}
    </details>
  );
}

/** Files that live in the vault. One that is written here never lies on the disk in plain text. */
export function FilesField({ draft, value: files = {}, onChange, ...field }: FilesProps) {
  const [naming, setNaming] = useState(false);
  const [added, setAdded] = useState<string>();
  const read = useAction('readTaskFiles', { refetch: false });
  async function take(choose: 'chooseFile' | 'chooseFolder') {
    const path = await window.trapseal[choose]({ title: field.label });
    const found = path ? await read.run({ draft, path }) : undefined;
    if (found) onChange({ ...files, ...found.files });
  }
  function add(name: string) {
    setNaming(false);
    setAdded(name);
    onChange({ ...files, [name]: '' });
  }
  const without = (name: string) => Object.fromEntries(Object.entries(files).filter(([each]) => each !== name));
  return (
    <FieldGroup {...field}>
      {Object.entries(files).map(([name, file]) => (
        <OneFile
          key={name}
          {...{ name, file }}
          open={name === added}
          onChange={(changed) => onChange({ ...files, [name]: changed })}
          onRemove={() => onChange(without(name))}
        />
      ))}
      {naming ? (
        <NewFile taken={files} onAdd={add} onCancel={() => setNaming(false)} />
      ) : (
        <Row>
          <Button small icon={FilePlus} onClick={() => setNaming(true)}>
            Write a file
          </Button>
          <Button small variant="quiet" icon={FileUp} onClick={() => take('chooseFile')}>
            Add a file…
          </Button>
          <Button small variant="quiet" icon={FolderOpen} onClick={() => take('chooseFolder')}>
            Add a folder's files…
          </Button>
        </Row>
      )}
      {read.failure && <ActionStatus action={read} />}
    </FieldGroup>
  );
}
