import { Send } from 'lucide-react';
import { useState } from 'react';
import type { Described } from '../files/described.tsx';
import { go } from '../shell/navigation.ts';
import {
  Button,
  byteSize,
  Callout,
  Columns,
  chooseDestination,
  Form,
  fileName,
  Loaded,
  plural,
  SavedFile,
  Section,
  slug,
  Table,
  TextField,
  useAction,
  useOperation,
  useSettled,
} from '../ui/index.ts';
import { WithVault } from '../vault/with-vault.tsx';
import { DesignFields, useDesign } from './design-fields.tsx';

const TYPING_PAUSE_MS = 600;

function Listing({ folder }: { folder: string }) {
  return (
    <Loaded query={useOperation('listDesignFiles', { folder })}>
      {({ files, leftOut, bytes }) => (
        <Columns>
          <Section
            title="Packed"
            lead={`${plural(files.length, 'file')}, ${byteSize(bytes)}. The keeper runs these, and reviewers get them on test day.`}
          >
            <Table
              label="Packed files"
              rows={files}
              columns={[
                { header: 'File', cell: ({ path }) => <code>{path}</code> },
                { header: 'Size', numeric: true, cell: (file) => byteSize(file.bytes) },
              ]}
            />
          </Section>
          <Section
            title="Left out"
            lead={leftOut.length === 0 && 'Nothing. Git history, .env files and what .gitignore names would be.'}
          >
            {leftOut.length > 0 && (
              <Table
                label="Files left out"
                rows={leftOut}
                columns={[
                  { header: 'File', cell: ({ path }) => <code>{path}</code> },
                  { header: 'Why', cell: ({ reason }) => reason },
                ]}
              />
            )}
          </Section>
        </Columns>
      )}
    </Loaded>
  );
}

export function SubmitTab({ set }: { set: Described<'set'> }) {
  const { design, lacks } = useDesign();
  const submit = useAction('submit');
  const [typed, setTyped] = useState<string>();
  // A folder is listed once its path has been typed to the end, not each folder on the way to it.
  const listed = useSettled(design.folder, TYPING_PAUSE_MS);
  const name = typed ?? fileName(design.folder);
  const insider = [set.sealer, set.keeper, ...set.reviewers].some(({ trust }) => trust === 'you');
  const owner = useOperation('status', {}).data?.owner;
  const sent = submit.result;
  async function save() {
    const destination = await chooseDestination(`${slug(name)}.trapsub`);
    if (destination) await submit.run({ set: set.file, name, ...design, ...destination });
  }
  return (
    <WithVault to="to sign a submission">
      <Section
        title="Submit it"
        lead={`It is signed by you and encrypted to this set. Each designer gets ${plural(set.budget, 'run')}.`}
      >
        {insider && (
          <Callout title="You have a part in this set">
            Your design is no blind test, so it can be run only as a baseline.
          </Callout>
        )}
        <Form
          action={submit}
          submit="Sign and save…"
          icon={Send}
          lacks={lacks || (!name.trim() && 'First give it a name.')}
          onSubmit={save}
        >
          <DesignFields />
          <div className="measure">
            <TextField label="Name on the scorecard" name="name" value={name} onChange={setTyped} />
          </div>
        </Form>
        {sent && (
          <SavedFile
            path={sent.out}
            actions={
              set.keeper.trust === 'you' && (
                <Button small onClick={() => go('submission', { submission: sent.out })}>
                  Run it
                </Button>
              )
            }
          >
            Send it to the keeper, <bdi>{set.keeper.name}</bdi>, who will ask you to read out your fingerprint:{' '}
            <code className="tight">{owner?.fingerprint}</code>
          </SavedFile>
        )}
      </Section>
      {listed && <Listing folder={listed} />}
    </WithVault>
  );
}
