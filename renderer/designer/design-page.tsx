import { FolderOpen, PencilRuler } from 'lucide-react';
import { chooseAndOpen } from '../files/open.ts';
import { RecentFiles } from '../home/recent-files.tsx';
import { Button, EmptyState, Page } from '../ui/index.ts';
import { Protocol } from './protocol.tsx';

export default function DesignPage() {
  return (
    <Page
      eyebrow="Designer"
      title="Submit a design"
      lead="You see a set's brief and practice items, never its traps. What you get back is a signed scorecard."
    >
      <EmptyState
        icon={PencilRuler}
        title="Start from the sealed set"
        actions={
          <>
            <Button variant="primary" icon={FolderOpen} onClick={() => chooseAndOpen('Open a sealed set', ['trapset'])}>
              Open a set…
            </Button>
            <Button onClick={() => chooseAndOpen('Open a scorecard', ['scorecard'])}>Read a scorecard…</Button>
          </>
        }
      >
        Its sealer gives you a <code>.trapset</code> file. Open it to read the brief, try your design on the practice
        items, and submit it.
      </EmptyState>
      <RecentFiles extensions={['trapset', 'scorecard']} />
      <Protocol />
    </Page>
  );
}
