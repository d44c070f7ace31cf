import { Facts, Loaded, Page, Section, useOperation } from '../ui/index.ts';

export default function VaultPage() {
  return (
    <Page title="Vault">
      <Loaded query={useOperation('status', {})}>
        {({ vault, owner }) => (
          <Section title="Identity">
            <Facts facts={{ Name: owner?.name, Fingerprint: owner?.fingerprint, Folder: vault }} />
          </Section>
        )}
      </Loaded>
    </Page>
  );
}
