import { PencilLine, Tags } from 'lucide-react';
import { useState } from 'react';
import type { Settings } from '../../main/traps/settings.ts';
import { amend } from '../shell/navigation.ts';
import {
  Badge,
  count,
  EmptyState,
  IconButton,
  Link,
  Loaded,
  Row,
  Section,
  SelectField,
  Table,
  useAction,
  useOperation,
} from '../ui/index.ts';
import { useCounts, useDesk } from './desk.ts';
import { RenameDialog } from './rename-dialog.tsx';
import { StepOn } from './step-on.tsx';

type Family = Settings['families'][number] & { items: number };

const ORIGINS = [
  { value: '', label: 'Not stated' },
  { value: 'taught', label: 'Taught by the method' },
  { value: 'grid', label: 'Found with the grid' },
  { value: 'control', label: 'Controls' },
] as const;

function FamilyTable({ families }: { families: Family[] }) {
  const { draft, act, readOnly } = useDesk();
  const [renaming, setRenaming] = useState<string>();
  const rename = useAction('renameFamily');
  const alone = useOperation('listItems', { draft, where: { check: 'family-of-one' }, limit: 1000 }).data?.items;
  const nameCell = ({ name }: Family) => (
    <Row>
      <Link onClick={() => amend('draft', { tab: 'items', item: undefined, filter: { family: name } })}>
        {name || 'No name'}
      </Link>
      {alone?.some(({ family }) => family === name) && <Badge tone="warn">Its count gives the item away</Badge>}
    </Row>
  );
  const originCell = ({ name, origin }: Family) => (
    <SelectField<(typeof ORIGINS)[number]['value']>
      label={`Origin of ${name}`}
      hideLabel
      disabled={readOnly}
      options={ORIGINS}
      value={origin ?? ''}
      onChange={(chosen) => act('changeSettings', { families: [{ name, origin: chosen || undefined }] })}
    />
  );
  return (
    <Section
      title="Families"
      lead="A scorecard gives counts for each family. Their names are public, so name what is tested and never the answer."
    >
      <Table
        label="Families"
        rows={families}
        columns={[
          { header: 'Name', cell: nameCell },
          { header: 'Items', numeric: true, cell: ({ items }) => count(items) },
          { header: 'Origin', width: 240, cell: originCell },
          !readOnly && {
            header: 'Actions',
            hideHeader: true,
            width: 30,
            cell: ({ name }) => (
              <IconButton icon={PencilLine} label={`Rename ${name}`} onClick={() => setRenaming(name)} />
            ),
          },
        ]}
      />
      <p className="muted small">
        A family is taught if the designers were shown its kind of trap. Scorecards total those apart from the unseen
        ones.
      </p>
      {renaming !== undefined && (
        <RenameDialog
          title="Rename the family"
          lead="Give it the name of another family to merge the two."
          name={renaming}
          action={rename}
          rename={(to) => rename.run({ draft, from: renaming, to })}
          onClose={() => setRenaming(undefined)}
        />
      )}
    </Section>
  );
}

export default function FamiliesTab() {
  return (
    <>
      <Loaded query={useCounts()}>
        {({ families, items }) =>
          items > 0 ? (
            <FamilyTable families={families.filter((family) => family.items > 0)} />
          ) : (
            <EmptyState icon={Tags} title="No families yet">
              A family groups items that test one thing. Give an item a family in the editor, and it is listed here.
            </EmptyState>
          )
        }
      </Loaded>
      <StepOn tab="checks" label="Go to the checks">
        See what would block a seal, and what reviewers would be warned of.
      </StepOn>
    </>
  );
}
