import { inSlices, type Progress, type Work } from '../../base/work.ts';
import { type Draft, itemFromLine } from '../draft.ts';
import { type Finding, startChecks } from './index.ts';

/** One pass over one revision of a draft. Whoever waits for it moves it on, so it stops when nobody does. */
interface Pass {
  revision: number;
  steps: Iterator<Progress>;
  findings?: Finding[];
}

interface Kept {
  pass?: Pass;
  /** From the last pass that ended. */
  blocked?: Set<number>;
}

const keptFor = ({ vault, id }: Draft) => vault.memo<Kept>(`findings/${id}`, () => ({}));

function startPass(draft: Draft, kept: Kept): Pass {
  function* steps(): Generator<Progress> {
    const checker = startChecks(draft.record);
    const total = draft.lines.length;
    let done = 0;
    for (const [key, line] of draft.lines.entries()) {
      checker.add(key, itemFromLine(line));
      if (++done % 32 !== 0) continue;
      yield { step: 'Checking', done, total };
      if (kept.pass !== pass) return;
    }
    pass.findings = checker.finish();
    const blocking = pass.findings.filter(({ level }) => level === 'blocks');
    kept.blocked = new Set(blocking.flatMap(({ items }) => items.map(({ key }) => key)));
  }
  const pass: Pass = { revision: draft.revision, steps: steps() };
  return pass;
}

/** A draft's findings as it now stands. They are kept until anyone changes it, from this process or another. */
export async function findingsIn(draft: Draft, work: Work): Promise<Finding[]> {
  const kept = keptFor(draft);
  for (;;) {
    if (kept.pass?.revision !== draft.revision) kept.pass = startPass(draft, kept);
    const { pass } = kept;
    if (pass.findings) return pass.findings;
    await inSlices(pass.steps, work);
    // A pass that threw for an earlier caller has ended with nothing.
    if (!pass.findings && kept.pass === pass) kept.pass = undefined;
  }
}

/** The items that blocked a seal when the draft was last checked. It never waits for a check. */
export const lastBlocked = (draft: Draft): ReadonlySet<number> => keptFor(draft).blocked ?? new Set();
