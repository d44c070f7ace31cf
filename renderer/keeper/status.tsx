import { Eye } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, Callout, Loaded, type Output, useOperation } from '../ui/index.ts';

export type SetStatus = Output<'setStatus'>;

export const WithStatus = ({ set, children }: { set: string; children(status: SetStatus): ReactNode }) => (
  <Loaded query={useOperation('setStatus', { set })}>{children}</Loaded>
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
