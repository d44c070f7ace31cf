import { byteSize, CommandLine, dateTime, Facts, type Output, plural } from '../ui/index.ts';
import { describeGrants } from './grants.tsx';

type Described = Pick<
  Output<'inspectSubmission'>,
  'command' | 'setup' | 'asks' | 'setupAsks' | 'files' | 'bytes' | 'git' | 'folderHash' | 'created'
>;

export const SubmissionFacts = ({
  submission: { command, setup, asks, setupAsks, files, bytes, git, folderHash, created },
}: {
  submission: Described;
}) => (
  <Facts
    facts={{
      Command: <CommandLine command={command} />,
      'Asks for': describeGrants(asks),
      'Set-up': setup && <code className="chip">{setup}</code>,
      'Set-up asks for': setup && describeGrants(setupAsks),
      Holds: `${plural(files, 'file')}, ${byteSize(bytes)}`,
      'Git commit': git && (
        <>
          <code>{git.commit.slice(0, 12)}</code>
          {git.dirty && ', with changes'}
        </>
      ),
      'Folder hash': <code title={folderHash}>{folderHash.slice(0, 16)}…</code>,
      Made: dateTime(created),
    }}
  />
);
