import { Archive, FolderOpen, Inbox } from 'lucide-react';
import { chooseAndOpen } from '../files/open.ts';
import { SetList } from '../sets/set-list.tsx';
import { go } from '../shell/navigation.ts';
import { Badge, Button, EmptyState, Loaded, Page, plural, useOperation } from '../ui/index.ts';

export const OpenSubmission = () => (
  <Button variant="primary" icon={Inbox} onClick={() => chooseAndOpen('Open a submission', ['trapsub'])}>
    Open a submission…
  </Button>
);

const TakeIn = () => (
  <Button icon={FolderOpen} onClick={() => chooseAndOpen('Open a set that names you as its keeper', ['trapset'])}>
    Take in a set…
  </Button>
);

export default function SetsPage() {
  const listed = useOperation('listSets', {});
  const kept = listed.data?.sets.filter((set) => set.kept) ?? [];
  return (
    <Page
      eyebrow="Keeper"
      title="Kept sets"
      lead="You hold these sets' keys, run designs on them, and sign all of it into their ledgers."
      actions={
        kept.length > 0 && (
          <>
            <TakeIn />
            <OpenSubmission />
          </>
        )
      }
    >
      <Loaded query={listed}>
        {() =>
          kept.length > 0 ? (
            <SetList
              sets={kept}
              onOpen={(set) => go('set', { set })}
              standing={({ opened, runs = 0 }) =>
                opened ? <Badge tone="wax">Unsealed</Badge> : <Badge>{plural(runs, 'run')}</Badge>
              }
            />
          ) : (
            <EmptyState
              icon={Archive}
              title="You keep no set yet"
              actions={
                <>
                  <Button variant="primary" onClick={() => go('drafts')}>
                    Write a set
                  </Button>
                  <TakeIn />
                </>
              }
            >
              A set that you seal is kept here, unless you name another keeper. If someone has named you, take in the
              file that they sent.
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}
