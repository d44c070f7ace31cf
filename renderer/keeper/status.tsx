import { Eye } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button, Callout, Loaded, type Output, refetchAll, useOperation } from '../ui/index.ts';

export type SetStatus = Output<'setStatus'>;

export interface RunProps {
  status: SetStatus;
  run: SetStatus['runs'][number];
}

const WATCH_MS = 1000;

/** Keeps reading while a run is under way, which may be the command line's, or one whose screen was left. */
export function useSetStatus(set: string) {
  const status = useOperation('setStatus', { set });
  const going = status.data?.runs.some((run) => run.going);
  useEffect(() => {
    if (!going) return;
    const watch = setInterval(status.refetch, WATCH_MS);
    return () => {
      clearInterval(watch);
      refetchAll();
    };
  }, [going, status.refetch]);
  return status;
}

export const WithStatus = ({ set, children }: { set: string; children(status: SetStatus): ReactNode }) => (
  <Loaded query={useSetStatus(set)}>{children}</Loaded>
);

/** A keeper who did not write the set sees counts only, until they agree to have the look recorded. */
export function BehindDisclosure({ status, what, children }: { status: SetStatus; what: string; children: ReactNode }) {
  const [agreed, setAgreed] = useState(false);
  if (status.keeperHasSeen || agreed) return children;
  return (
    <Callout
      title="You keep this set, but did not write it"
      actions={
        <Button icon={Eye} onClick={() => setAgreed(true)}>
          Look, and record it
        </Button>
      }
    >
      Seeing {what} is a disclosure. The ledger will record it for good, and reviewers will see that.
    </Callout>
  );
}
