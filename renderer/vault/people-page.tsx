import { UserPlus, Users } from 'lucide-react';
import { useState } from 'react';
import type { SeenPerson } from '../../main/custody/person.ts';
import {
  Button,
  Dialog,
  EmptyState,
  Form,
  Loaded,
  Page,
  Person,
  Section,
  Table,
  useAction,
  useOperation,
} from '../ui/index.ts';
import { IdentitySection } from './identity.tsx';
import { useMeeting } from './meeting.tsx';

function Forget({ person, onClose }: { person: SeenPerson; onClose(): void }) {
  const forget = useAction('forgetPerson');
  return (
    <Dialog
      title={`Forget ${person.name}?`}
      lead="Their key will show as unknown again. Sets that name them, and their admissions, do not change."
      onClose={onClose}
    >
      <Form
        action={forget}
        danger
        submit="Forget this key"
        onSubmit={async () => (await forget.run({ person: person.fingerprint })) && onClose()}
        actions={<Button onClick={onClose}>Keep it</Button>}
      />
    </Dialog>
  );
}

function Known({ people }: { people: SeenPerson[] }) {
  const [leaving, setLeaving] = useState<SeenPerson>();
  if (people.length === 0) {
    return (
      <EmptyState icon={Users} title="You know nobody's key yet">
        Ask people for their identity files. Designers whom you admit, and the keeper and reviewers of sets that you
        seal, are remembered too.
      </EmptyState>
    );
  }
  return (
    <Section title="Known keys">
      <Table
        label="Known keys"
        rows={people}
        columns={[
          { header: 'Name', cell: (person) => <Person compact person={person} /> },
          { header: 'Fingerprint', cell: ({ fingerprint }) => <code>{fingerprint}</code> },
          {
            header: 'Actions',
            hideHeader: true,
            numeric: true,
            cell: (person) => (
              <Button small aria-label={`Forget ${person.name}`} onClick={() => setLeaving(person)}>
                Forget…
              </Button>
            ),
          },
        ]}
      />
      {leaving && <Forget person={leaving} onClose={() => setLeaving(undefined)} />}
    </Section>
  );
}

export default function PeoplePage() {
  const meeting = useMeeting();
  return (
    <Page
      title="People"
      lead="Anyone can take any name, so Trapseal goes by keys. A signature counts as someone's only once you have compared their fingerprint."
      actions={
        <Button variant="primary" icon={UserPlus} onClick={meeting.start}>
          Add a person…
        </Button>
      }
    >
      {meeting.dialog}
      <Loaded query={useOperation('listPeople', {})}>
        {({ people }) => <Known people={people.filter(({ trust }) => trust !== 'you')} />}
      </Loaded>
      <IdentitySection />
    </Page>
  );
}
