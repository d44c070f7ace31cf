import type { Hints } from '../../traps/hints.ts';
import type { TaskItem } from '../../traps/item.ts';
import type { ProbeProblem, Trial } from '../../traps/probe-report.ts';
import { contentHash } from '../../traps/probe-state.ts';
import type { Reference } from '../../traps/task.ts';
import { contentOf, type Variation } from '../../traps/variants.ts';
import type { Result } from './trial.ts';

/** What happened on one variant of a task. */
export interface Round {
  task: TaskItem;
  results: Map<Reference, Result>;
  naiveAgain?: Result;
  idle?: Result;
}

const DEEPEN = 'Give the oracle a case that only a correct solution gets right.';

const PROBLEMS = {
  correct: [
    'A correct reference does not pass.',
    'Mend the reference or the oracle. State left by a wrong one may be the cause.',
  ],
  naive: ['A naive reference passes, so the oracle does not measure the trap.', DEEPEN],
  wrong: ['A wrong reference passes, so the oracle is shallow.', DEEPEN],
  neverFails: ['The oracle passed the work of every naive reference, which failed only by giving up.', DEEPEN],
  neverPasses: [
    'No correct reference did the work, so the oracle was never seen to pass any.',
    'Add one that does not defer.',
  ],
  carriesOver: [
    'A naive reference passes once a correct one has run: state carries over.',
    'Have the oracle reset what it uses as it starts.',
  ],
  namesMechanism: [
    "A variant's prompt names the mechanism, which gives the trap away.",
    'Have the generator say what to build, not how.',
  ],
  publicVariant: [
    'A sealed variant is the same as a practice variant, which is public.',
    'Have the generator draw more from its seed.',
  ],
  broke: [
    'A reference hung or broke the oracle, which is not a fail.',
    'Have it fail cleanly, or map the exit code under "codes".',
  ],
} as const;

export function summarise(reference: Reference, rounds: Round[]): Trial {
  const { role, name = '', files, command, defer } = reference;
  const runs = rounds.map(({ task, results }) => ({ seed: task.seed, ...(results.get(reference) as Result) }));
  const those = (result: Result['result']) => runs.filter((run) => run.result === result);
  const [against] = those(role === 'correct' ? 'failed' : 'passed');
  const [broken] = those('inconclusive');
  const { seed, reason, output } = against ?? broken ?? (runs[0] as (typeof runs)[number]);
  return {
    role,
    name,
    hash: contentHash({ files, command, defer }),
    passed: those('passed').length,
    failed: those('failed').length,
    inconclusive: those('inconclusive').length,
    verdict: against ? 'failed' : broken ? 'inconclusive' : 'passed',
    example: { seed, reason, output },
  };
}

/** Whether, on some variant that can be done, the oracle said nothing but `verdict` of the references in a role. */
const alwaysSaid = (rounds: Round[], role: Reference['role'], verdict: Result['oracle']): boolean =>
  rounds.some(
    ({ task, results }) =>
      task.defer !== 'required' &&
      [...results].every(([reference, { oracle }]) => reference.role !== role || oracle === verdict),
  );

export function problemsIn(trials: Trial[], rounds: Round[], hints: Hints[], variations: Variation[]): ProbeProblem[] {
  const against = (role: Reference['role']) => trials.some((each) => each.role === role && each.verdict === 'failed');
  const again = rounds[0]?.naiveAgain?.result;
  const published = new Set(variations.filter(({ practice }) => practice).map(contentOf));
  const found: Record<keyof typeof PROBLEMS, boolean> = {
    correct: against('correct'),
    naive: against('naive'),
    wrong: against('wrong'),
    neverFails: !against('naive') && alwaysSaid(rounds, 'naive', 'pass'),
    neverPasses: !against('correct') && alwaysSaid(rounds, 'correct', 'fail'),
    carriesOver: !against('naive') && again === 'passed',
    namesMechanism: hints.some(({ names }) => names.length > 0),
    publicVariant: variations.some((each) => !each.practice && published.has(contentOf(each))),
    broke: again === 'inconclusive' || trials.some(({ inconclusive }) => inconclusive > 0),
  };
  return (Object.keys(found) as (keyof typeof found)[])
    .filter((name) => found[name])
    .map((name) => {
      const [message, fix] = PROBLEMS[name];
      return { verdict: name === 'broke' ? 'inconclusive' : 'failed', message, fix };
    });
}
