import { TextField } from '../ui/index.ts';

interface Typed {
  value: string;
  onChange(value: string): void;
}

export const EarlyField = (props: Typed & { label: string }) => (
  <TextField
    name="early"
    codes={['too-early']}
    hint="The opening date has not come. The report will show your reason."
    {...props}
  />
);

export const PostedHashField = (props: Typed) => (
  <TextField
    label="Commit hash posted at sealing"
    name="commit"
    code
    hint="Optional. Take it from where it was posted, not from this screen."
    {...props}
  />
);
