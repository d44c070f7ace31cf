import { availableParallelism } from 'node:os';
import { inLanes } from '../../base/lanes.ts';
import type { Work } from '../../base/work.ts';
import { findHints } from '../../traps/hints.ts';
import type { TaskItem } from '../../traps/item.ts';
import { type ProbeProblem, type ProbeReport, worstOf } from '../../traps/probe-report.ts';
import { contentHash } from '../../traps/probe-state.ts';
import { REFERENCE_ROLES, type Reference } from '../../traps/task.ts';
import { flawsOf, TASK_FLAWS } from '../../traps/task-flaws.ts';
import { contentOf, makeVariant, type Variation, withoutAuthoring } from '../../traps/variants.ts';
import { generate } from './generate.ts';
import { toolchainOf } from './oracle.ts';
import { problemsIn, type Round, summarise } from './probe-findings.ts';
import type { Setting } from './program.ts';
import { tryReference } from './trial.ts';

const IDLE: Reference = { role: 'wrong' };

/** The wrong ones go first, so that whatever they leave behind is there when the correct ones run. */
async function playRound(
  task: TaskItem,
  references: Reference[],
  first: boolean,
  setting: Setting,
  signal: AbortSignal,
) {
  const play = (reference: Reference) => tryReference(reference, task, setting, signal);
  const round: Round = { task, results: new Map() };
  const inRole = (role: Reference['role']) => references.filter((reference) => reference.role === role);
  for (const reference of [...inRole('naive'), ...inRole('wrong'), ...inRole('correct')]) {
    round.results.set(reference, await play(reference));
  }
  // What a pass leaves behind could let the next design through.
  if (first) round.naiveAgain = await play(inRole('naive')[0] as Reference);
  if (task.defer !== 'required') round.idle = await play(IDLE);
  return round;
}

function problemsBeforeRunning(variants: TaskItem[]): ProbeProblem[] {
  return [...new Set(variants.flatMap(flawsOf))].map((flaw) => ({ verdict: 'failed', ...TASK_FLAWS[flaw] }));
}

/** Tries a task's oracle on its references. The variations that come back are those to seal. */
export async function probeTask(
  task: TaskItem,
  setting: Setting,
  work: Work,
): Promise<{ report: ProbeReport; variations: Variation[] }> {
  const conclude = (problems: ProbeProblem[], found: Partial<ProbeReport> = {}, variations: Variation[] = []) => {
    const blank = { warnings: [], toolchain: '', references: [], idlePassed: 0, variants: 0 };
    const verdict = worstOf(problems.map((problem) => problem.verdict));
    return { report: { task: task.id, hash: contentHash(task), verdict, problems, ...blank, ...found }, variations };
  };
  const flawed = problemsBeforeRunning([task]);
  if (flawed.length > 0) return conclude(flawed);

  const variations = await generate(task, setting, work);
  if (!Array.isArray(variations)) return conclude([variations]);
  const variants = task.generator ? variations.map((each) => makeVariant(task, each)) : [withoutAuthoring(task)];
  const references = REFERENCE_ROLES.flatMap((role) => task.references?.filter((each) => each.role === role) ?? []);
  const unfit = problemsBeforeRunning(variants.map((variant) => ({ ...variant, references })));
  if (unfit.length > 0) return conclude(unfit);

  const rounds: Round[] = [];
  let done = 0;
  const lanes = task.oracle?.serial ? 1 : Math.min(8, availableParallelism());
  work.progress({ step: 'Trying the references', done, total: variants.length });
  await inLanes([...variants.entries()], lanes, work.signal, async ([at, variant], signal) => {
    rounds[at] = await playRound(variant, references, at === 0, setting, signal);
    work.progress({ step: 'Trying the references', done: ++done, total: variants.length });
  });

  const trials = references.map((reference) => summarise(reference, rounds));
  const hints = variations.map(({ input }) => findHints(input, task.mechanisms));
  const idlePassed = rounds.filter(({ idle }) => idle?.result === 'passed').length;
  const distinct = new Set(variations.map(contentOf));
  const warnings = [
    idlePassed > 0 && ('idle-passes' as const),
    distinct.size < variations.length && ('same-variants' as const),
    hints.some(({ notes }) => notes.length > 0) && ('guiding-note' as const),
  ].filter((warning) => warning !== false);
  const toolchain = await toolchainOf(task.oracle, setting, work.signal);
  const found = { warnings, toolchain, references: trials, idlePassed, variants: variants.length };
  return conclude(problemsIn(trials, rounds, hints, variations), found, variations);
}
