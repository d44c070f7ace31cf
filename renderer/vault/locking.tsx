import { KeyRound, Lock } from 'lucide-react';
import { useState } from 'react';
import { Button, Callout, Dialog, Form, Row, Section, SelectField, TextField, useAction } from '../ui/index.ts';
import { useNewPassphrase } from './new-passphrase.tsx';
import { useSettings } from './settings.ts';

function PassphraseForm({ onChanged }: { onChanged(): void }) {
  const change = useAction('changePassphrase');
  const [current, setCurrent] = useState('');
  const next = useNewPassphrase('New passphrase');
  const submit = async () => next.confirm() && (await change.run({ current, next: next.value })) && onChanged();
  return (
    <Form action={change} submit="Change the passphrase" onSubmit={submit}>
      <TextField
        label="Present passphrase"
        type="password"
        autoFocus
        codes={['wrong-passphrase']}
        value={current}
        onChange={setCurrent}
      />
      {next.fields}
    </Form>
  );
}

const IDLE_CHOICES = [
  { value: '5', label: '5 minutes' },
  { value: '15', label: '15 minutes' },
  { value: '60', label: '1 hour' },
];

export function Locking() {
  const settings = useSettings();
  const [passphrase, setPassphrase] = useState<'changing' | 'changed'>();
  return (
    <Section
      title="Locking"
      lead="Locking clears the window. The vault also locks with the screen, and a run then goes on. Locking by hand stops a run, to be resumed later."
    >
      <SelectField
        label="Lock when idle for"
        options={IDLE_CHOICES}
        value={String(settings.data?.idleMinutes)}
        onChange={(minutes) =>
          window.trapseal.settings({ idleMinutes: Number(minutes) }).then(() => settings.refetch())
        }
      />
      <Row>
        <Button icon={Lock} onClick={() => window.trapseal.lock()}>
          Lock now
        </Button>
        <Button icon={KeyRound} onClick={() => setPassphrase('changing')}>
          Change passphrase…
        </Button>
      </Row>
      {passphrase === 'changed' && (
        <Callout tone="good" title="The passphrase is changed">
          Earlier backups still open with the old one.
        </Callout>
      )}
      {passphrase === 'changing' && (
        <Dialog title="Change your passphrase" onClose={() => setPassphrase(undefined)}>
          <PassphraseForm onChanged={() => setPassphrase('changed')} />
        </Dialog>
      )}
    </Section>
  );
}
