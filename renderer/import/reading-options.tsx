import type { Format } from '../../main/traps/import/rows/row.ts';
import { Columns, Details, PathField, SelectField, TextField, type ValueProps } from '../ui/index.ts';
import { EncodingField } from './encoding-field.tsx';

/** An empty option is left to the file. */
export const NO_OPTIONS = { sheet: '', format: '', encoding: '', form: '', familyName: '' };
export type OptionName = keyof typeof NO_OPTIONS;

const FORMATS: Record<Format | '', string> = {
  '': 'From its name and content',
  csv: 'CSV or TSV',
  xlsx: 'Excel workbook',
  json: 'JSON',
  jsonl: 'JSON lines',
  yaml: 'YAML',
};

interface OptionsProps {
  bind(name: OptionName): Pick<ValueProps<string>, 'value' | 'onChange'>;
  open: boolean;
}

/** What few files need. */
export const ReadingOptions = ({ bind, open }: OptionsProps) => (
  <Details summary="Format, encoding, family and answer form" open={open}>
    <Columns>
      <SelectField<string>
        label="Format"
        options={Object.entries(FORMATS).map(([value, label]) => ({ value, label }))}
        {...bind('format')}
      />
      <EncodingField {...bind('encoding')} />
    </Columns>
    <Columns>
      <TextField
        label="Family of rows that name none"
        hint="Its name is public."
        placeholder="all"
        {...bind('familyName')}
      />
      <PathField
        label="Answer form"
        hint="A YAML or JSON file of the answer's fields, in place of the draft's."
        extensions={['yaml', 'yml', 'json']}
        {...bind('form')}
      />
    </Columns>
  </Details>
);
