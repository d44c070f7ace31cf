import type { ReactNode } from 'react';
import type { Progress } from '../../main/base/work.ts';
import { Button } from './buttons.tsx';
import { capitalise, count, duration } from './format.ts';
import { FailureNotice, Waiting } from './notices.tsx';
import type { ActionState, Reading } from './operations.ts';

export function ProgressBar({ progress, onCancel }: { progress: Progress; onCancel?(): void }) {
  const { step, done, total, secondsLeft } = progress;
  const amount = done !== undefined && (total ? `${count(done)} of ${count(total)}` : count(done));
  const left = secondsLeft !== undefined && `about ${duration(secondsLeft)} left`;
  return (
    <div className="progress">
      <div className="row small" data-spread>
        <strong role="status">{capitalise(step)}</strong>
        <span className="muted">{[amount, left].filter(Boolean).join(' · ')}</span>
      </div>
      <progress aria-label={step} value={total ? done : undefined} max={total} />
      {onCancel && (
        <Button small onClick={onCancel}>
          Cancel
        </Button>
      )}
    </div>
  );
}

/** An action's progress while it runs, and its failure if it fails. */
export function ActionStatus({ action }: { action: ActionState }) {
  if (action.progress) return <ProgressBar progress={action.progress} onCancel={action.cancel} />;
  return action.failure ? <FailureNotice failure={action.failure} /> : null;
}

/** Shows what was read, or the wait for it, or why it failed. */
export function Loaded<T>({ query, children }: { query: Reading<T>; children(data: T): ReactNode }) {
  if (query.error) {
    const retry = (
      <Button small onClick={() => query.refetch()}>
        Try again
      </Button>
    );
    return <FailureNotice failure={query.error} actions={retry} />;
  }
  return query.data === undefined ? <Waiting /> : children(query.data);
}
