import type { Failure } from '../../main/base/errors.ts';
import type { Progress } from '../../main/base/work.ts';
import { createStore } from './store.ts';

/** An action under way. It carries on when its screen is left, and the sidebar then shows it, and how it ended. */
export interface Job {
  progress: Progress;
  /** It has reported progress, so it is long enough for its end to be news. */
  reported?: boolean;
  /** Its screen is gone. */
  adrift?: boolean;
  ended?: { failure?: Failure };
}

export const jobs = createStore<ReadonlyMap<string, Job>>(new Map());

export const startJob = (id: string): void => jobs.set(new Map(jobs.get()).set(id, { progress: { step: 'Working' } }));

export function updateJob(id: string, change: Partial<Job>): void {
  const job = jobs.get().get(id);
  if (job) jobs.set(new Map(jobs.get()).set(id, { ...job, ...change }));
}

export function dropJob(id: string): void {
  const rest = new Map(jobs.get());
  if (rest.delete(id)) jobs.set(rest);
}

window.trapseal.onProgress((id, progress) => updateJob(String(id), { progress, reported: true }));
