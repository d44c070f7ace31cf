import { FolderOpen } from 'lucide-react';
import { useEffect } from 'react';
import type { FileDescription } from '../../main/audit/describe.ts';
import { BarFile } from '../baselines/bar-file.tsx';
import { ITEM_FILES } from '../import/item-files.ts';
import { redirect } from '../shell/navigation.ts';
import { Button, fileName, Loaded, Page, useOperation } from '../ui/index.ts';
import {
  BackupFile,
  IdentityFile,
  RecordFile,
  RevealFile,
  ScorecardFile,
  ShareFile,
  SubmissionFile,
} from './kinds.tsx';
import { chooseAndOpen } from './open.ts';
import { SetFile } from './set-file.tsx';

function ByKind({ file, tab }: { file: FileDescription; tab?: string }) {
  switch (file.kind) {
    case 'set':
      return <SetFile file={file} tab={tab} />;
    case 'submission':
      return <SubmissionFile file={file} />;
    case 'scorecard':
      return <ScorecardFile file={file} />;
    case 'bar':
      return <BarFile file={file} />;
    case 'record':
      return <RecordFile file={file} />;
    case 'share':
      return <ShareFile file={file} />;
    case 'reveal':
      return <RevealFile file={file} />;
    case 'identity':
      return <IdentityFile file={file} />;
    case 'backup':
      return <BackupFile file={file} />;
  }
}

/** Any file that was opened. Its content says what it is, not its name. */
export default function OpenedFile({ path, tab }: { path: string; tab?: string }) {
  const shown = useOperation('show', { file: path });
  const holdsItems =
    shown.error?.code === 'not-trapseal' && ITEM_FILES.some((kind) => path.toLowerCase().endsWith(`.${kind}`));
  useEffect(() => {
    if (holdsItems) redirect('import', { path });
  }, [holdsItems, path]);
  if (shown.data && !shown.error) return <ByKind file={shown.data} tab={tab} />;
  return (
    <Page
      eyebrow="File"
      title={fileName(path)}
      actions={
        shown.error && (
          <Button icon={FolderOpen} onClick={() => chooseAndOpen('Open a file')}>
            Open another…
          </Button>
        )
      }
    >
      <Loaded query={shown}>{() => null}</Loaded>
    </Page>
  );
}
