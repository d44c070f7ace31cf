import { BadgeCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FileDescription } from '../../main/audit/describe.ts';
import { go } from '../shell/navigation.ts';
import { Button, dateTime, fileName, Page, Person, Row } from '../ui/index.ts';

export type Described<Kind extends FileDescription['kind']> = Extract<FileDescription, { kind: Kind }>;

export const KIND_NAMES: Record<FileDescription['kind'], string> = {
  set: 'Sealed set',
  submission: 'Submission',
  scorecard: 'Scorecard',
  bar: 'Bar',
  record: "Keeper's record",
  share: 'Key share',
  reveal: 'Revealed family',
  identity: 'Identity',
  backup: 'Backup',
};

export const witnessWords = ({ commit, date }: NonNullable<FileDescription['firstCommit']>): string =>
  `First in git at ${commit.slice(0, 12)}, dated ${dateTime(date)}`;

/** The frame for any Trapseal file: what it is, and whose key signed it. */
export const FilePage = ({ file, title, children }: { file: FileDescription; title: string; children: ReactNode }) => (
  <Page
    eyebrow={KIND_NAMES[file.kind]}
    title={title}
    actions={
      <Button icon={BadgeCheck} onClick={() => go('verify', { files: [file.file] })}>
        Verify
      </Button>
    }
    lead={
      <>
        <Row>
          <span title={file.file}>{fileName(file.file)}, signed by</span>
          <Person compact person={file.signer} />
        </Row>
        {file.firstCommit && <p>{witnessWords(file.firstCommit)}.</p>}
      </>
    }
  >
    {children}
  </Page>
);
