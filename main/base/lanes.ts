import { setMaxListeners } from 'node:events';

/** Does jobs in their order, `lanes` at a time. Every lane winds down before a failure is passed on, so no process outlives it. */
export async function inLanes<Job>(
  jobs: Job[],
  lanes: number,
  outer: AbortSignal,
  perform: (job: Job, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const failed = new AbortController();
  const signal = AbortSignal.any([outer, failed.signal]);
  setMaxListeners(0, signal);
  const waiting = jobs.values();
  async function lane() {
    for (const job of waiting) {
      signal.throwIfAborted();
      await perform(job, signal);
    }
  }
  await Promise.all(Array.from({ length: lanes }, () => lane().catch((error) => failed.abort(error))));
  signal.throwIfAborted();
}
