import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { inLanes } from '../base/lanes.ts';
import type { Work } from '../base/work.ts';
import type { Grants } from '../sandbox/grants.ts';
import type { Evidence, Judgement } from '../traps/evidence.ts';

/** The wait before each retry. A remote service needs longer to come back than a local program does. */
const BACK_OFF_MS = { local: [100, 400], remote: [1000, 4000] };
const STREAM_CONCURRENCY = 128;
const STREAM_BYTES_IN_FLIGHT = 4_000_000;
const REMOTE_CONCURRENCY = 4;

export const paceShape = {
  concurrency: z.int().min(1).max(1024).optional(),
  /** Requests a minute. */
  rate: z.number().positive().optional(),
};
export type Pace = z.infer<z.ZodObject<typeof paceShape>>;

export interface Schedule<Job> extends Pace {
  jobs: Job[];
  grants: Pick<Grants, 'stream' | 'hosts'>;
  perform(job: Job, signal: AbortSignal): Promise<Evidence>;
  judge(job: Job, evidence: Evidence): Judgement;
  /** Called once for each job, with its last evidence. The next job waits for it. */
  settle(job: Job, evidence: Evidence, judgement: Judgement): void | Promise<void>;
  /** Asked before each job. Once it says yes, what is in flight is settled and no more is started. */
  shouldStop?(): boolean;
  /** Jobs that an earlier start has settled, for the progress. */
  alreadyDone?: number;
  /** The mean size of an item. Long ones are streamed a few at a time. */
  itemBytes?: number;
}

function defaultConcurrency({ stream, hosts }: Pick<Grants, 'stream' | 'hosts'>, itemBytes = 1): number {
  if (hosts.length > 0) return REMOTE_CONCURRENCY;
  if (stream) return Math.min(STREAM_CONCURRENCY, Math.ceil(STREAM_BYTES_IN_FLIGHT / itemBytes));
  return Math.max(4, Math.min(16, availableParallelism()));
}

function rateLimiter(perMinute: number): (signal: AbortSignal) => Promise<void> {
  let nextStart = 0;
  return (signal) => {
    const start = Math.max(nextStart, performance.now());
    nextStart = start + 60_000 / perMinute;
    return sleep(Math.max(0, start - performance.now()), undefined, { signal });
  };
}

/** Performs jobs in their order, several at once, and retries the void ones twice. Says whether all were settled. */
export async function runSchedule<Job>(schedule: Schedule<Job>, work: Work): Promise<boolean> {
  const { jobs, grants, rate, alreadyDone = 0 } = schedule;
  const waitForTurn = rate === undefined ? undefined : rateLimiter(rate);
  const backOff = BACK_OFF_MS[grants.hosts.length > 0 ? 'remote' : 'local'];
  const began = performance.now();
  let done = 0;

  async function round(queue: Job[], tries: number, lanes: number): Promise<Job[]> {
    const again: Job[] = [];
    await inLanes(queue, lanes, work.signal, async (job, signal) => {
      if (waitForTurn && !schedule.shouldStop?.()) await waitForTurn(signal);
      if (schedule.shouldStop?.()) return;
      const evidence = await schedule.perform(job, signal);
      const judgement = schedule.judge(job, evidence);
      if (judgement.outcome === 'void' && tries <= backOff.length) return void again.push(job);
      await schedule.settle(job, tries > 1 ? { ...evidence, tries } : evidence, judgement);
      done++;
      const secondsLeft = ((performance.now() - began) / 1000 / done) * (jobs.length - done);
      work.progress({ step: 'Running', done: alreadyDone + done, total: alreadyDone + jobs.length, secondsLeft });
    });
    return again;
  }

  const lanes = schedule.concurrency ?? defaultConcurrency(grants, schedule.itemBytes);
  work.progress({ step: 'Running', done: alreadyDone, total: alreadyDone + jobs.length });
  let again = await round(jobs, 1, lanes);
  for (const [retry, wait] of backOff.entries()) {
    if (again.length === 0 || schedule.shouldStop?.()) break;
    await sleep(wait, undefined, { signal: work.signal });
    // A stream that dies takes all that is in flight with it. One at a time, only the item at fault stays void.
    again = await round(again, retry + 2, grants.stream ? 1 : lanes);
  }
  return done === jobs.length;
}
