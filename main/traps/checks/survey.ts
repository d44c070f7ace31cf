import { Census, type Counts } from '../census.ts';
import type { DraftRecord } from '../draft.ts';
import type { Item } from '../item.ts';
import { type Finding, startChecks } from './index.ts';

/** All that one pass over a draft's items finds out, so that sealing need not parse them again. */
export interface Survey {
  findings: Finding[];
  /** The keys of the practice items. */
  practice: number[];
  /** Of the sealed items. Left out where there are tasks, which are counted by their variants. */
  counts?: Counts;
}

export function startSurvey(record: DraftRecord) {
  const checker = startChecks(record);
  const census = new Census();
  const practice: number[] = [];
  let hasTasks = false;
  return {
    add(key: number, item: Item): void {
      checker.add(key, item);
      hasTasks ||= item.kind === 'task';
      if (item.practice) practice.push(key);
      else census.add(item);
    },
    finish: (): Survey => ({ findings: checker.finish(), practice, counts: hasTasks ? undefined : census.counts }),
  };
}
