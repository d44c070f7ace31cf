import { type ActionState, Button, Dialog, Form } from '../ui/index.ts';

interface ForGoodProps {
  title: string;
  /** What follows from it. */
  after: string;
  submit: string;
  action: ActionState;
  onSubmit(): unknown;
  onClose(): void;
}

/** Asks before something that could still be resumed is ended. */
export const ForGoodDialog = ({ title, after, onClose, ...form }: ForGoodProps) => (
  <Dialog title={title} lead={`It cannot be resumed. ${after}`} onClose={onClose}>
    <Form danger {...form} actions={<Button onClick={onClose}>Keep it</Button>} />
  </Dialog>
);
