import type { SealedProbe } from './probe-report.ts';

/** "failed" or, for a task with variants, "passed 1, failed 5". */
export function describeTrial(trial: SealedProbe['references'][number]): string {
  const results = (['passed', 'failed', 'inconclusive'] as const).filter((result) => trial[result] > 0);
  const once = trial.passed + trial.failed + trial.inconclusive === 1;
  return results.map((result) => (once ? result : `${result} ${trial[result]}`)).join(', ');
}
