import { useState } from 'react';
import { type ActionState, Dialog, Form, TextField } from '../ui/index.ts';

interface RenameProps {
  title: string;
  lead: string;
  name: string;
  action: ActionState;
  /** Gives `undefined` after a failure. */
  rename(to: string): Promise<unknown>;
  onClose(): void;
}

export function RenameDialog({ title, lead, name, action, rename, onClose }: RenameProps) {
  const [to, setTo] = useState(name);
  const submit = async () => (await rename(to)) && onClose();
  return (
    <Dialog title={title} lead={lead} onClose={onClose}>
      <Form action={action} onSubmit={submit} submit="Rename" disabled={to.trim() === ''}>
        <TextField label="New name" codes={['exists', 'usage']} autoFocus value={to} onChange={setTo} />
      </Form>
    </Dialog>
  );
}
