import { breathe, type Work } from '../../base/work.ts';
import { type Draft, itemFromLine } from '../draft.ts';
import { type Finding, startChecks } from './index.ts';

/** The longest that checking keeps other requests waiting, in milliseconds. */
const SLICE = 8;

const stateOf = (draft: Draft): string => JSON.stringify([draft.id, draft.lines.revision, draft.record]);

/** A draft's findings. They are kept until anyone changes the draft, from this process or another. */
export async function findingsIn(draft: Draft, work: Work): Promise<Finding[]> {
  const last = draft.vault.memo<{ state?: string; findings?: Finding[] }>('findings', () => ({}));
  const state = stateOf(draft);
  if (last.state === state && last.findings) return last.findings;
  const checker = startChecks(draft.record);
  const total = draft.lines.length;
  let [done, rested] = [0, performance.now()];
  for (const [key, line] of draft.lines.entries()) {
    checker.add(key, itemFromLine(line));
    if (++done % 32 !== 0 || performance.now() - rested < SLICE) continue;
    await breathe(work, { step: 'Checking', done, total });
    rested = performance.now();
  }
  const findings = checker.finish();
  if (stateOf(draft) === state) Object.assign(last, { state, findings });
  return findings;
}
