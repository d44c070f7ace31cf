import { useEffect } from 'react';
import { ItemCards } from '../sets/item-card.tsx';
import { RunTable } from '../sets/runs.tsx';
import { ScorecardView } from '../sets/scorecard.tsx';
import { SubmissionFacts } from '../sets/submission-facts.tsx';
import { CommitPlate, Terms } from '../sets/terms.tsx';
import { redirect } from '../shell/navigation.ts';
import {
  Callout,
  Card,
  CommitHash,
  dateTime,
  Facts,
  isStranger,
  NextStep,
  Person,
  plural,
  Section,
  useOperation,
} from '../ui/index.ts';
import { Fingerprint } from '../vault/identity.tsx';
import { Meet } from '../vault/meeting.tsx';
import { RestoreForm } from '../vault/restore.tsx';
import { WithVault } from '../vault/with-vault.tsx';
import { type Described, FilePage } from './described.tsx';
import { TakeToTestDay } from './take-to-test-day.tsx';

/** What the vault has of a file's set: `null` for nothing, and `undefined` while that cannot be told. */
function useHeldSet(commit: string) {
  const enabled = useOperation('status', {}).data?.unlocked === true;
  const sets = useOperation('listSets', {}, { enabled }).data?.sets;
  return sets && (sets.find((set) => set.commit === commit) ?? null);
}

export function SubmissionFile({ file }: { file: Described<'submission'> }) {
  const held = useHeldSet(file.commit);
  const iKeepIt = held?.kept ?? false;
  useEffect(() => {
    if (iKeepIt) redirect('submission', { submission: file.file });
  }, [iKeepIt, file.file]);
  return (
    <FilePage file={file} title={file.design}>
      {file.signer.trust === 'you' ? (
        <NextStep>Send this file to the set's keeper, who runs it and sends back a scorecard.</NextStep>
      ) : (
        <WithVault to="to run it as the keeper">
          {held !== undefined && !iKeepIt && (
            <Callout title="This vault does not keep the set that it was made for">
              If the set names you as its keeper, open the set's own file first.
            </Callout>
          )}
        </WithVault>
      )}
      <Section title="What it is">
        <SubmissionFacts submission={file} />
      </Section>
      <CommitPlate commit={file.commit}>The set that it was made for.</CommitPlate>
    </FilePage>
  );
}

export function ScorecardFile({ file }: { file: Described<'scorecard'> }) {
  const reviewing = useHeldSet(file.commit)?.roles.includes('reviewer');
  return (
    <FilePage file={file} title={file.design}>
      {reviewing ? (
        <TakeToTestDay files={[file.file]}>The keeper's ledger will be held against it.</TakeToTestDay>
      ) : (
        <NextStep>
          Keep this file, and give reviewers a copy for test day: it proves that this run, and all before it, are in the
          ledger. To see that its signer is the keeper, verify it with the set.
        </NextStep>
      )}
      <ScorecardView card={file} />
    </FilePage>
  );
}

export const RecordFile = ({ file }: { file: Described<'record'> }) => (
  <FilePage file={file} title={file.set.title}>
    {file.ledgerFault && (
      <Callout tone="bad" title={file.ledgerFault}>
        Nothing after the break can be relied on.
      </Callout>
    )}
    {file.restores > 0 && (
      <Callout tone="warn" title="The keeper's vault was restored from a backup">
        Runs made after that backup are not in this ledger.
      </Callout>
    )}
    <TakeToTestDay files={[file.file]}>
      It holds the set, the ledger, and every submission and answer, still sealed.
    </TakeToTestDay>
    <Section
      title="Runs, as the keeper counted them"
      lead={`${plural(file.entries, 'ledger entry', 'ledger entries')}, up to ${dateTime(file.created)}.`}
    >
      {file.runs.length > 0 ? <RunTable runs={file.runs} /> : <p className="muted">No design was run.</p>}
    </Section>
    <Section title="Terms">
      <CommitPlate commit={file.commit} />
      <Terms set={file.set} />
    </Section>
  </FilePage>
);

export const ShareFile = ({ file }: { file: Described<'share'> }) => (
  <FilePage file={file} title={`A share from ${file.signer.name}`}>
    {file.to.trust === 'you' ? (
      <TakeToTestDay files={[file.file]}>It was released to you, and counts towards the quorum.</TakeToTestDay>
    ) : (
      <NextStep>
        Send it to <bdi>{file.to.name}</bdi>. Nobody else can use it.
      </NextStep>
    )}
    <Card>
      <Facts
        facts={{
          From: <Person person={file.signer} />,
          To: <Person person={file.to} />,
          Released: dateTime(file.created),
          'Early, because': file.early,
          'Of the set': <CommitHash hash={file.commit} />,
        }}
      />
    </Card>
  </FilePage>
);

export const RevealFile = ({ file }: { file: Described<'reveal'> }) => (
  <FilePage file={file} title={file.family}>
    <CommitPlate commit={file.commit}>
      These {plural(file.items.length, 'item')} are proved to be the whole family, exactly as sealed in "
      {file.set.title}" under this hash. The other families stay sealed.
    </CommitPlate>
    <Card>
      <ItemCards label="Revealed items" items={file.items} />
    </Card>
  </FilePage>
);

export function IdentityFile({ file }: { file: Described<'identity'> }) {
  const { trust, name, fingerprint } = file.signer;
  return (
    <FilePage file={file} title={name}>
      {!isStranger(file.signer) ? (
        <Section
          title={trust === 'you' ? 'This is your own key' : 'You know this key'}
          lead={
            trust === 'you'
              ? 'Send the file to a sealer, to be named as a keeper or reviewer.'
              : 'You can name them as a keeper or reviewer when you seal a set.'
          }
        >
          <Fingerprint fingerprint={fingerprint} />
        </Section>
      ) : (
        <WithVault to="to remember this key">
          <Section title="Compare the fingerprint">
            <Meet file={file.file} person={file.signer} />
          </Section>
        </WithVault>
      )}
    </FilePage>
  );
}

export const BackupFile = ({ file }: { file: Described<'backup'> }) => (
  <FilePage file={file} title={`The vault of ${file.signer.name}`}>
    <Section title="Restore it" lead={`As it stood on ${dateTime(file.created)}.`}>
      <div className="measure">
        <RestoreForm backup={file.file} />
      </div>
    </Section>
  </FilePage>
);
