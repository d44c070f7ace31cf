import { FilePlus, Scale } from 'lucide-react';
import { type ListedSet, SetList } from '../sets/set-list.tsx';
import { go } from '../shell/navigation.ts';
import { Badge, Button, dateTime, EmptyState, Loaded, Page, useOperation } from '../ui/index.ts';
import { chooseHoldings } from './holdings.tsx';

function standing({ opened, beforeOpeningDate, opens, canUnseal, sharesInHand, quorum }: ListedSet) {
  if (opened) return <Badge tone="wax">Unsealed</Badge>;
  if (beforeOpeningDate && opens) return <Badge>Opens {dateTime(opens)}</Badge>;
  if (canUnseal) return <Badge tone="good">Can be unsealed</Badge>;
  return <Badge>{quorum > 0 ? `${sharesInHand} of ${quorum} shares` : 'Only its keeper can unseal it'}</Badge>;
}

async function add() {
  const files = await chooseHoldings();
  if (files.length > 0) go('intake', { files, as: 'reviewer' });
}

export default function TestDayPage() {
  const listed = useOperation('listSets', {});
  const addFiles = (
    <Button variant="primary" icon={FilePlus} onClick={add}>
      Add files…
    </Button>
  );
  return (
    <Page
      eyebrow="Reviewer"
      title="Test day"
      lead="Reviewers put their shares of the key together, open the set, and check all that the keeper did."
      actions={Boolean(listed.data?.sets.length) && addFiles}
    >
      <Loaded query={listed}>
        {({ sets }) =>
          sets.length > 0 ? (
            <SetList sets={sets} standing={standing} onOpen={(set) => go('opening', { set })} />
          ) : (
            <EmptyState
              icon={Scale}
              title="You hold no set yet"
              actions={
                <>
                  {addFiles}
                  <Button onClick={() => go('people')}>Get my identity file</Button>
                </>
              }
            >
              To be a reviewer, send the sealer your identity file. The sealed set that comes back holds your share: add
              it here, and the keeper's record when test day comes.
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}
