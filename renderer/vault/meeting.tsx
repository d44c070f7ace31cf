import { UserCheck } from 'lucide-react';
import { useState } from 'react';
import type { SeenPerson } from '../../main/custody/person.ts';
import { Callout, Dialog, dialogFor, Form, Loaded, Person, useAction, useOperation } from '../ui/index.ts';
import { Fingerprint } from './identity.tsx';

interface MeetProps {
  /** Their identity file. */
  file: string;
  person: SeenPerson;
  onMet?(person: SeenPerson): void;
}

/** Has a key compared before it is remembered. */
export function Meet({ file, person, onMet }: MeetProps) {
  const add = useAction('addPerson');
  async function submit() {
    const added = await add.run({ file, compared: person.fingerprint });
    if (added) onMet?.(added);
  }
  return (
    <Form action={add} icon={UserCheck} submit="It matches: remember this key" onSubmit={submit}>
      {person.trust === 'name-clash' && (
        <Callout tone="warn" title="You already know a different key by this name">
          Either they have a new identity, or this is someone else.
        </Callout>
      )}
      <p>
        Ask <bdi>{person.name}</bdi> to read you their fingerprint, by another way than the one that this file came.
      </p>
      <Fingerprint fingerprint={person.fingerprint} />
    </Form>
  );
}

function MeetingDialog({ file, onMet, onClose }: Omit<MeetProps, 'person'> & { onClose(): void }) {
  const met = (person: SeenPerson) => {
    onClose();
    onMet?.(person);
  };
  return (
    <Dialog title="Compare the fingerprint" onClose={onClose}>
      <Loaded query={useOperation('show', { file }, { once: true })}>
        {({ signer }) => (
          <>
            <Person compact person={signer} />
            <Meet file={file} person={signer} onMet={met} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

/** `start` asks for an identity file, and `dialog` then has its fingerprint compared. */
export function useMeeting(onMet?: MeetProps['onMet']) {
  const [file, setFile] = useState<string>();
  return {
    start: async () => setFile(await window.trapseal.chooseFile(dialogFor('Choose an identity file', ['trapid']))),
    dialog: file && <MeetingDialog file={file} onMet={onMet} onClose={() => setFile(undefined)} />,
  };
}
