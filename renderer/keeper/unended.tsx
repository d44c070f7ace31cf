import { go } from '../shell/navigation.ts';
import { Button, Callout, plural } from '../ui/index.ts';
import type { SetStatus } from './status.tsx';

export function UnendedRuns({ status: { commit, runs } }: { status: SetStatus }) {
  const unended = runs.filter(({ results }) => !results);
  const [first] = unended;
  return (
    first && (
      <Callout
        tone="warn"
        title={`${plural(unended.length, 'run has', 'runs have')} not ended`}
        actions={<Button onClick={() => go('run', { set: commit, run: first.run })}>Open "{first.design}"</Button>}
      >
        That fails a line of the checklist on test day. Resume or end each one first.
      </Callout>
    )
  );
}
