import { useState } from 'react';
import { RadioGroup, SaveFile, Section, slug } from '../ui/index.ts';

const FORMATS = [
  { value: 'csv', label: 'CSV', hint: 'For a spreadsheet.' },
  { value: 'jsonl', label: 'JSON lines', hint: 'For scripts and other harnesses.' },
  { value: 'json', label: 'Set file', hint: 'With the brief, answer form, grid and practice items.' },
] as const;
type Format = (typeof FORMATS)[number]['value'];

/** For a set that has been unsealed. `set` is its commit hash. */
export function ExportItems({ set, title }: { set: string; title: string }) {
  const [format, setFormat] = useState<Format>('csv');
  return (
    <Section title="Export the items" lead="Each format imports again as the same items.">
      <RadioGroup<Format> label="Format" hideLabel value={format} onChange={setFormat} options={FORMATS} />
      <SaveFile operation="exportItems" input={{ set, format }} name={`${slug(title)}.${format}`} label="Export…">
        It holds every item and target in plain text.
      </SaveFile>
    </Section>
  );
}
