import { ArchiveRestore } from 'lucide-react';
import { useState } from 'react';
import { redirect } from '../shell/navigation.ts';
import { Form, PathField, TextField, useAction, useOperation } from '../ui/index.ts';
import { switchVault } from './settings.ts';

/** A restore replaces nothing, so where there is a vault already it goes into another folder. */
export function RestoreForm({ backup }: { backup?: string }) {
  const status = useOperation('status', {}).data;
  const hasVault = status?.owner !== undefined;
  const unlock = useAction('unlock');
  const restore = useAction('restore');
  const [file, setFile] = useState(backup ?? '');
  const [into, setInto] = useState('');
  const [passphrase, setPassphrase] = useState('');
  async function submit() {
    const restored = await restore.run({ file, passphrase, into: into || undefined });
    if (!restored) return;
    if (into) await switchVault(status?.vault, restored.vault);
    redirect('vault', { restored: restored.vault });
    await unlock.run({ passphrase });
  }
  return (
    <Form
      action={restore}
      submit="Restore"
      icon={ArchiveRestore}
      lacks={file ? hasVault && !into && 'Choose an empty folder.' : 'Choose the backup.'}
      onSubmit={submit}
    >
      {!backup && <PathField label="Backup" extensions={['trapbackup']} value={file} onChange={setFile} />}
      {hasVault && (
        <PathField
          label="Empty folder to restore into"
          hint="Your present vault stays as it is. The window then works on the restored one."
          folder
          codes={['exists']}
          value={into}
          onChange={setInto}
        />
      )}
      <TextField
        label="The backup's passphrase"
        hint="The one that the vault had when the backup was made."
        type="password"
        codes={['wrong-passphrase']}
        value={passphrase}
        onChange={setPassphrase}
      />
      <p className="muted">Runs made after the backup are not in it, so each ledger notes the restore.</p>
    </Form>
  );
}
