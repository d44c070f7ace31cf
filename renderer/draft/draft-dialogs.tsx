import { useState } from 'react';
import { go } from '../shell/navigation.ts';
import {
  Button,
  capitalise,
  Dialog,
  Form,
  type Output,
  plural,
  RadioGroup,
  TextField,
  useAction,
  useOperation,
} from '../ui/index.ts';
import { RenameDialog } from './rename-dialog.tsx';

export type Summary = Output<'listDrafts'>['drafts'][number];

export function NewDraft({ onClose }: { onClose(): void }) {
  const [name, setName] = useState('');
  const [template, setTemplate] = useState('');
  const templates = useOperation('listTemplates', {}).data?.templates ?? [];
  const create = useAction('newDraft');
  async function submit() {
    const made = await create.run({ name, addParts: templates.find((each) => each.name === template)?.parts });
    if (made) go('draft', { draft: made.name });
  }
  return (
    <Dialog title="New set" lead="It stays a draft, encrypted in your vault, until you seal it." onClose={onClose}>
      <Form action={create} onSubmit={submit} submit="Create" lacks={name.trim() === '' && 'Give it a name.'}>
        <TextField
          label="Name"
          name="name"
          hint="It is also the public title, until you give the set another."
          codes={['exists']}
          autoFocus
          value={name}
          onChange={setName}
        />
        <RadioGroup
          label="What will a design be given?"
          hint="This only suggests the parts of an input. You can change them in the grid."
          value={template}
          onChange={setTemplate}
          options={[
            { value: '', label: 'I will list the parts myself' },
            ...templates.map(({ name, parts }) => ({ value: name, label: capitalise(name), hint: parts.join(', ') })),
          ]}
        />
      </Form>
    </Dialog>
  );
}

export function RenameDraft({ draft, onClose }: { draft: Summary; onClose(): void }) {
  const rename = useAction('renameDraft');
  return (
    <RenameDialog
      title="Rename the draft"
      lead="Only you see the name. The set is published under its title."
      name={draft.name}
      action={rename}
      rename={(name) => rename.run({ draft: draft.name, name })}
      onClose={onClose}
    />
  );
}

export function DeleteDraft({ draft, onClose }: { draft: Summary; onClose(): void }) {
  const remove = useAction('deleteDraft');
  const lead = draft.commit
    ? 'The sealed set stays as it is. Only the copy that you wrote it in goes.'
    : `Its ${draft.items > 0 ? plural(draft.items, 'item') : 'brief'} and its grid go with it. This cannot be undone.`;
  return (
    <Dialog title={`Delete "${draft.name}"?`} lead={lead} onClose={onClose}>
      <Form
        action={remove}
        submit="Delete"
        danger
        onSubmit={async () => (await remove.run({ draft: draft.name })) && onClose()}
        actions={<Button onClick={onClose}>Keep it</Button>}
      />
    </Dialog>
  );
}
