import { FileInput, FilePlus2, Lock, PencilLine, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { go } from '../shell/navigation.ts';
import {
  Badge,
  Button,
  Card,
  capitalise,
  count,
  Dialog,
  EmptyState,
  Form,
  IconButton,
  Link,
  Loaded,
  type Output,
  Page,
  plural,
  RadioGroup,
  Row,
  Table,
  TextField,
  useAction,
  useOperation,
} from '../ui/index.ts';
import { RenameDialog } from './rename-dialog.tsx';

type Summary = Output<'listDrafts'>['drafts'][number];
type Asking = { to: 'create' } | { to: 'rename' | 'delete'; draft: Summary };

function NewDraft({ onClose }: { onClose(): void }) {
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
      <Form action={create} onSubmit={submit} submit="Create" disabled={name.trim() === ''}>
        <TextField label="Name" name="name" codes={['exists']} autoFocus value={name} onChange={setName} />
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

function RenameDraft({ draft, onClose }: { draft: Summary; onClose(): void }) {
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

function DeleteDraft({ draft, onClose }: { draft: Summary; onClose(): void }) {
  const remove = useAction('deleteDraft');
  const lead = draft.commit
    ? 'The sealed set stays as it is. Only the copy that you wrote it in goes.'
    : `Its ${plural(draft.items, 'item')} and its grid go with it. This cannot be undone.`;
  return (
    <Dialog title={`Delete “${draft.name}”?`} lead={lead} onClose={onClose}>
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

function coverage({ grid: { kept, dropped, undecided } }: Summary): string {
  const cells = kept + dropped + undecided;
  return cells === 0 ? 'No parts yet' : `${kept + dropped} of ${cells} cells decided`;
}

function DraftTable({ drafts, ask }: { drafts: Summary[]; ask(asking: Asking): void }) {
  const nameCell = ({ name, title }: Summary) => (
    <>
      <Link onClick={() => go('draft', { draft: name })}>{name}</Link>
      {title !== name && <div className="muted small">{title}</div>}
    </>
  );
  const stateCell = ({ commit }: Summary) =>
    commit ? (
      <Badge tone="wax" icon={Lock}>
        Sealed
      </Badge>
    ) : (
      <Badge icon={PencilLine}>Draft</Badge>
    );
  const actionsCell = (draft: Summary) => (
    <Row>
      <IconButton icon={PencilLine} label={`Rename ${draft.name}`} onClick={() => ask({ to: 'rename', draft })} />
      <IconButton icon={Trash2} label={`Delete ${draft.name}`} onClick={() => ask({ to: 'delete', draft })} />
    </Row>
  );
  return (
    <Card>
      <Table
        label="Drafts"
        rows={drafts}
        columns={[
          { header: 'Name', cell: nameCell },
          { header: 'Items', numeric: true, cell: ({ items }) => count(items) },
          { header: 'Grid', cell: coverage },
          { header: 'State', cell: stateCell },
          { header: 'Actions', hideHeader: true, width: 66, cell: actionsCell },
        ]}
      />
    </Card>
  );
}

/** With `create`, it opens on the question of what to call a new set. */
export default function DraftsPage({ create }: { create?: boolean }) {
  const drafts = useOperation('listDrafts', {});
  const [asking, ask] = useState<Asking | undefined>(create ? { to: 'create' } : undefined);
  const close = () => ask(undefined);
  const actions = (
    <>
      <Button variant="primary" icon={Plus} onClick={() => ask({ to: 'create' })}>
        New set
      </Button>
      <Button icon={FileInput} onClick={() => go('import')}>
        Import a file
      </Button>
    </>
  );
  return (
    <Page
      eyebrow="Sealer"
      title="Drafts"
      lead="Write the awkward cases that a system must get right, then seal them before its builders can look."
      actions={drafts.data?.drafts.length ? actions : undefined}
    >
      <Loaded query={drafts}>
        {({ drafts }) =>
          drafts.length > 0 ? (
            <DraftTable drafts={drafts} ask={ask} />
          ) : (
            <EmptyState icon={FilePlus2} title="No drafts yet" actions={actions}>
              List the parts of an input, and Trapseal asks seven questions of each. The few answers that a design could
              get wrong become your traps.
            </EmptyState>
          )
        }
      </Loaded>
      {asking?.to === 'create' && <NewDraft onClose={close} />}
      {asking?.to === 'rename' && <RenameDraft draft={asking.draft} onClose={close} />}
      {asking?.to === 'delete' && <DeleteDraft draft={asking.draft} onClose={close} />}
    </Page>
  );
}
