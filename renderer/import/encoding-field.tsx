import { SelectField, type ValueProps } from '../ui/index.ts';

const ENCODINGS = [
  { value: '', label: 'UTF-8, or as the file says' },
  { value: 'windows-1252', label: 'Western European (Windows-1252)' },
  { value: 'windows-1250', label: 'Central European (Windows-1250)' },
  { value: 'windows-1251', label: 'Cyrillic (Windows-1251)' },
  { value: 'macintosh', label: 'Western European (Mac)' },
  { value: 'utf-16le', label: 'UTF-16' },
  { value: 'shift_jis', label: 'Japanese (Shift JIS)' },
  { value: 'gb18030', label: 'Simplified Chinese (GB 18030)' },
  { value: 'big5', label: 'Traditional Chinese (Big5)' },
  { value: 'euc-kr', label: 'Korean (EUC-KR)' },
];

export const EncodingField = (field: Omit<ValueProps<string>, 'label'>) => (
  <SelectField label="Encoding" options={ENCODINGS} {...field} />
);
