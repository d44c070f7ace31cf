import { ArchiveRestore, FolderOpen } from 'lucide-react';
import { useState } from 'react';
import { Button, Dialog, Facts, Link, Row, Section } from '../ui/index.ts';
import { RestoreForm } from './restore.tsx';
import { switchVault, useSettings } from './settings.ts';

/** Where the vault is, and the ways to another one. */
export function Whereabouts({ folder }: { folder?: string }) {
  const [restoring, setRestoring] = useState(false);
  const earlier = useSettings().data?.earlierVaults.filter((other) => other !== folder) ?? [];
  async function choose() {
    const other = await window.trapseal.chooseFolder({ title: 'Choose a vault, or an empty folder for a new one' });
    if (other) await switchVault(folder, other);
  }
  const waysBack = earlier.map((other) => (
    <div key={other}>
      <Link onClick={() => switchVault(folder, other)}>{other}</Link>
    </div>
  ));
  return (
    <Section
      title="This vault"
      lead={
        <>
          Each vault holds one identity. The command line works on this one too, given its folder with{' '}
          <code>--vault</code>.
        </>
      }
    >
      <Facts facts={{ Folder: folder && <code>{folder}</code>, 'Switch back to': earlier.length > 0 && waysBack }} />
      <Row>
        <Button icon={ArchiveRestore} onClick={() => setRestoring(true)}>
          Restore a backup…
        </Button>
        <Button icon={FolderOpen} onClick={choose}>
          Use another vault…
        </Button>
      </Row>
      {restoring && (
        <Dialog title="Restore a backup" onClose={() => setRestoring(false)}>
          <RestoreForm />
        </Dialog>
      )}
    </Section>
  );
}
