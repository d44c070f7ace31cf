import { Callout, Columns, Page, SaveFile, Section, slug, useOperation } from '../ui/index.ts';
import { IdentitySection } from './identity.tsx';
import { Locking } from './locking.tsx';
import { Whereabouts } from './whereabouts.tsx';
import { WithVault } from './with-vault.tsx';

/** `restored` is the folder that a backup has just gone into. */
export default function VaultPage({ restored }: { restored?: string }) {
  const { vault, owner } = useOperation('status', {}).data ?? {};
  return (
    <Page title="Vault" lead="Your keys, drafts, sets and ledgers, encrypted under your passphrase on this computer.">
      {vault && vault === restored && (
        <Callout tone="good" title="The backup is restored">
          The window now works on it, in <code>{vault}</code>.
        </Callout>
      )}
      <WithVault to={owner ? 'to manage it' : 'to begin'}>
        <IdentitySection />
        <Columns min={320}>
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
