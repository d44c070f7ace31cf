import { Pickaxe } from 'lucide-react';
import { useState } from 'react';
import {
  Checkbox,
  Dialog,
  FieldGroup,
  Form,
  type Output,
  PathField,
  RadioGroup,
  TextField,
  useAction,
} from '../ui/index.ts';

interface Props {
  draft: string;
  /** The file to start with, or nothing. */
  diff: string;
  onDone(result: Output<'harvest'>): void;
  onClose(): void;
}

export const DIFFS = ['diff', 'patch'];

const SOURCES = [
  { value: 'file', label: 'A diff file' },
  { value: 'git', label: 'A git repository' },
] as const;

export function HarvestDialog({ draft, diff, onDone, onClose }: Props) {
  const harvest = useAction('harvest');
  const [source, setSource] = useState<'file' | 'git'>('file');
  const [file, setFile] = useState(diff);
  const [repo, setRepo] = useState('');
  const [range, setRange] = useState('');
  const [cohort, setCohort] = useState('');
  const [all, setAll] = useState(false);
  const change = source === 'file' ? { diff: file.trim() } : { diff: range.trim(), repo: repo.trim() };

  async function submit() {
    const result = await harvest.run({ ...change, set: draft, cohort: cohort.trim() || undefined, all });
    if (!result) return;
    onDone(result);
    onClose();
  }

  return (
    <Dialog title="Harvest a change" lead="Designers who can read this change can read its traps." onClose={onClose}>
      <Form
        action={harvest}
        submit="Harvest"
        icon={Pickaxe}
        lacks={
          !Object.values(change).every(Boolean) &&
          (source === 'file' ? 'Choose the diff.' : 'Give the repository and a range.')
        }
        onSubmit={submit}
      >
        <RadioGroup inline label="From" value={source} onChange={(next) => setSource(next)} options={SOURCES} />
        {source === 'file' ? (
          <PathField
            label="Diff"
            extensions={DIFFS}
            codes={['not-found', 'bad-input']}
            value={file}
            onChange={setFile}
          />
        ) : (
          <FieldGroup label="The change" hideLabel codes={['not-found', 'bad-input']}>
            <PathField folder label="Repository" value={repo} onChange={setRepo} />
            <TextField code label="Commit or range" placeholder="main..feature" value={range} onChange={setRange} />
          </FieldGroup>
        )}
        <TextField
          label="Cohort"
          name="cohort"
          hint="A name for this batch, which its tasks keep. By default, the diff's name or the range."
          value={cohort}
          onChange={setCohort}
        />
        <Checkbox
          label="Keep every added comment"
          hint="Reasons are only recognised in English."
          value={all}
          onChange={setAll}
        />
      </Form>
    </Dialog>
  );
}
