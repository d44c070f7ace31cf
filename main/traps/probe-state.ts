import { sha256 } from '../base/bytes.ts';
import { isRecord } from '../base/json.ts';
import type { DraftRecord } from './draft.ts';
import type { TaskItem } from './item.ts';
import type { ProbeVerdict, ProbeWarning } from './probe-report.ts';

export type ProbeState = ProbeVerdict | 'unprobed' | 'stale';

/** What the checks need of a task's last probe. It is kept beside the task, so that no import can bring one. */
export interface ProbeMark {
  hash: string;
  verdict: ProbeVerdict;
  warnings: ProbeWarning[];
}

const inKeyOrder = (_: string, value: unknown) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** The same for equal content, in whatever order its fields were written. */
export const contentHash = (value: object): string => sha256(JSON.stringify(value, inKeyOrder));

/** The prefix keeps an id such as "constructor" apart from what every object inherits. */
export const markKey = ({ id }: TaskItem): string => `task:${id}`;

export const lastProbe = (draft: DraftRecord, task: TaskItem): ProbeMark | undefined => draft.probes?.[markKey(task)];

export function probeState(draft: DraftRecord, task: TaskItem): ProbeState {
  const mark = lastProbe(draft, task);
  if (!mark) return 'unprobed';
  return mark.hash === contentHash(task) ? mark.verdict : 'stale';
}
