import { useQuery } from '@tanstack/react-query';
import { ArchiveRestore, KeyRound, Lock } from 'lucide-react';
import { useState } from 'react';
import {
  Button,
  Callout,
  Columns,
  Dialog,
  Facts,
  Form,
  Link,
  Page,
  Row,
  SaveFile,
  Section,
  SelectField,
  slug,
  TextField,
  useAction,
  useOperation,
} from '../ui/index.ts';
import { IdentitySection } from './identity.tsx';
import { useNewPassphrase } from './new-passphrase.tsx';
import { RestoreForm } from './restore.tsx';
import { WithVault } from './with-vault.tsx';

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

function Locking() {
  const settings = useQuery({ queryKey: ['settings'], queryFn: () => window.trapseal.settings() });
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

function Whereabouts({ folder }: { folder?: string }) {
  const [restoring, setRestoring] = useState(false);
  async function switchVault() {
    const other = await window.trapseal.chooseFolder({ title: 'Choose a vault, or an empty folder for a new one' });
    if (other) await window.trapseal.switchVault(other);
  }
  return (
    <Section
      title="This vault"
      lead={
        <>
          The command line shares it, given <code>--vault</code> if it is not the usual one.
        </>
      }
    >
      <Facts facts={{ Folder: folder && <code>{folder}</code> }} />
      <Row>
        <Button icon={ArchiveRestore} onClick={() => setRestoring(true)}>
          Restore a backup…
        </Button>
        <Button onClick={switchVault}>Use another vault…</Button>
        <Link onClick={() => window.trapseal.switchVault()}>Use the usual one</Link>
      </Row>
      {restoring && (
        <Dialog title="Restore a backup" onClose={() => setRestoring(false)}>
          <RestoreForm />
        </Dialog>
      )}
    </Section>
  );
}

export default function VaultPage() {
  const { vault, owner } = useOperation('status', {}).data ?? {};
  return (
    <Page title="Vault" lead="Your keys, drafts, sets and ledgers, encrypted under your passphrase on this computer.">
      <WithVault to={owner ? 'to manage it' : 'to begin'}>
        <IdentitySection />
        <Columns min={340}>
          <Locking />
          <Section
            title="Backup"
            lead="Nobody else can give you back a lost key or ledger. A backup is the whole vault in one file, under your present passphrase."
          >
            <SaveFile
              operation="backup"
              input={{}}
              label="Back up…"
              name={`${slug(owner?.name ?? '')}-${new Date().toLocaleDateString('sv')}.trapbackup`}
            >
              Keep it on another disk.
            </SaveFile>
          </Section>
        </Columns>
      </WithVault>
      <Whereabouts folder={vault} />
    </Page>
  );
}
