import { Eye, Flame } from 'lucide-react';
import { useState } from 'react';
import {
  Badge,
  Button,
  chooseDestination,
  count,
  Dialog,
  Form,
  plural,
  RadioGroup,
  SavedFile,
  Section,
  slug,
  Table,
  useAction,
} from '../ui/index.ts';
import { type SetStatus, WithStatus } from './status.tsx';
import type { SetTabProps } from './tabs.ts';

interface ActProps {
  set: string;
  family: SetStatus['families'][number];
  onClose(): void;
}

function Reveal({ set, family, onClose }: ActProps) {
  const reveal = useAction('reveal');
  async function save() {
    const destination = await chooseDestination(`${slug(family.name)}.trapreveal`);
    if (destination) await reveal.run({ set, family: family.name, ...destination });
  }
  return (
    <Dialog
      title={`Reveal "${family.name}"`}
      lead={`Writes its ${plural(family.items, 'item')} in plain text, with proofs that they are as sealed. It gives away nothing of the rest. The family is then burned, which cannot be undone.`}
      onClose={onClose}
    >
      {reveal.result ? (
        <SavedFile path={reveal.result.out}>Anyone can read and verify it.</SavedFile>
      ) : (
        <Form action={reveal} danger icon={Eye} submit="Reveal and save…" onSubmit={save} />
      )}
    </Dialog>
  );
}

function Burn({ set, family, onClose }: ActProps) {
  const burn = useAction('burn');
  const [cause, setCause] = useState<'taught' | 'leaked'>('taught');
  return (
    <Dialog
      title={`Burn "${family.name}"`}
      lead="It stays sealed and is still scored, but scorecards and reports total it apart from the unseen families. This cannot be undone."
      onClose={onClose}
    >
      <Form
        action={burn}
        danger
        icon={Flame}
        submit="Burn this family"
        onSubmit={async () => (await burn.run({ set, family: family.name, cause })) && onClose()}
      >
        <RadioGroup
          label="Why it is no longer unseen"
          options={[
            { value: 'taught', label: 'Taught', hint: 'Designers have been told of this kind of trap.' },
            { value: 'leaked', label: 'Leaked', hint: 'Its items may have got out.' },
          ]}
          value={cause}
          onChange={setCause}
        />
      </Form>
    </Dialog>
  );
}

function Families({ status }: { status: SetStatus }) {
  const [act, setAct] = useState<{ Act: typeof Burn; family: ActProps['family'] }>();
  const burned = new Map(status.burned.map(({ family, cause }) => [family, cause]));
  return (
    <Section
      title="Families"
      lead="Reveal one to show designers what they missed. Burn one that they could know of by other means."
    >
      <Table
        label="Families"
        rows={status.families}
        search={{ label: 'Find a family', text: ({ name }) => name }}
        columns={[
          { header: 'Family', cell: ({ name }) => name },
          { header: 'Items', numeric: true, cell: ({ items }) => count(items) },
          {
            header: 'Standing',
            cell: ({ name }) =>
              burned.has(name) ? (
                <Badge tone="wax" icon={Flame}>
                  Burned: {burned.get(name)}
                </Badge>
              ) : (
                <Badge>Unseen</Badge>
              ),
          },
          {
            header: 'Actions',
            hideHeader: true,
            width: 170,
            cell: (family) => (
              <div className="field-line">
                <Button small aria-label={`Reveal ${family.name}`} onClick={() => setAct({ Act: Reveal, family })}>
                  Reveal…
                </Button>
                {!burned.has(family.name) && (
                  <Button small aria-label={`Burn ${family.name}`} onClick={() => setAct({ Act: Burn, family })}>
                    Burn…
                  </Button>
                )}
              </div>
            ),
          },
        ]}
      />
      {act && <act.Act set={status.commit} family={act.family} onClose={() => setAct(undefined)} />}
    </Section>
  );
}

export default function FamiliesTab({ set }: SetTabProps) {
  return <WithStatus set={set}>{(status) => <Families status={status} />}</WithStatus>;
}
