import { KeyRound, LockOpen } from 'lucide-react';
import { useState } from 'react';
import { TextField } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { Card, Details, Page } from '../ui/layout.tsx';
import { useAction, useOperation } from '../ui/operations.ts';
import { Loaded } from '../ui/progress.tsx';
import { useNewPassphrase } from './new-passphrase.tsx';
import { Whereabouts } from './whereabouts.tsx';

export function UnlockForm() {
  const unlock = useAction('unlock');
  const [passphrase, setPassphrase] = useState('');
  return (
    <Form action={unlock} submit="Unlock" icon={LockOpen} onSubmit={() => unlock.run({ passphrase })}>
      <TextField
        label="Passphrase"
        type="password"
        autoFocus
        codes={['wrong-passphrase']}
        value={passphrase}
        onChange={setPassphrase}
      />
    </Form>
  );
}

export function IdentityForm() {
  const init = useAction('init');
  const [name, setName] = useState('');
  const [nameless, setNameless] = useState(false);
  const passphrase = useNewPassphrase('Passphrase');
  function create() {
    setNameless(!name.trim());
    if (passphrase.confirm() && name.trim()) init.run({ name, passphrase: passphrase.value });
  }
  return (
    <Form action={init} submit="Make my identity" icon={KeyRound} onSubmit={create}>
      <TextField
        label="Your name"
        name="name"
        autoFocus
        hint="Others see it beside your key's fingerprint."
        error={nameless && !name.trim() ? 'Give a name, or a role such as "Test lead".' : undefined}
        value={name}
        onChange={setName}
      />
      {passphrase.fields}
    </Form>
  );
}

/** Stands in for a screen that needs the vault, until there is one and it is unlocked. */
export default function Entrance() {
  const status = useOperation('status', {});
  const owner = status.data?.owner;
  return (
    <Page
      width="narrow"
      eyebrow={owner?.name ?? 'One thing first'}
      title={owner || status.error ? 'Unlock your vault' : 'Make your identity'}
      lead={
        owner
          ? 'Your drafts, sets and keys stay encrypted until you give your passphrase.'
          : 'An identity is a pair of keys that signs what you seal, submit or release. It is made and kept on this computer: there is no account.'
      }
    >
      <Loaded query={status}>{() => <Card>{owner ? <UnlockForm /> : <IdentityForm />}</Card>}</Loaded>
      <Details summary="Restore a backup, or use another vault" open={status.isError}>
        <Whereabouts folder={status.data?.vault} />
      </Details>
    </Page>
  );
}
