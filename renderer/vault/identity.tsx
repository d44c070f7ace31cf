import { CopyButton, SaveFile, Section, slug, useOperation } from '../ui/index.ts';

/** A fingerprint, large and in its groups, to be read aloud. */
export const Fingerprint = ({ fingerprint }: { fingerprint: string }) => (
  <div className="fingerprint">
    <code>{fingerprint}</code>
    <CopyButton text={fingerprint} label="Copy the fingerprint" />
  </div>
);

export function IdentitySection() {
  const owner = useOperation('status', {}).data?.owner;
  if (!owner) return null;
  return (
    <Section
      title={`You: ${owner.name}`}
      lead="Others know you by this fingerprint. To be named as a keeper or reviewer, send the sealer your identity file."
    >
      <Fingerprint fingerprint={owner.fingerprint} />
      <SaveFile operation="writeIdentity" input={{}} label="Save my identity file…" name={`${slug(owner.name)}.trapid`}>
        It holds only public keys. Whoever gets it should hear the fingerprint from you too.
      </SaveFile>
    </Section>
  );
}
