import { FileInput, FilePlus2, Lock, PencilLine, Plus, Trash2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import { amend, go } from '../shell/navigation.ts';
import {
  Badge,
  Button,
  Card,
  count,
  EmptyState,
  IconButton,
  Link,
  Loaded,
  Page,
  Row,
  Table,
  useOperation,
} from '../ui/index.ts';
import { DeleteDraft, NewDraft, RenameDraft, type Summary } from './draft-dialogs.tsx';

type Asking = { to: 'create' } | { to: 'rename' | 'delete'; draft: Summary };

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
  // Coming back to this page must not ask again.
  useEffect(() => amend('drafts', { create: false }), []);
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
