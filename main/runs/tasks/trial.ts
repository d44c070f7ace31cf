import type { Evidence } from '../../traps/evidence.ts';
import { type Rules, TEXT_FORM } from '../../traps/form.ts';
import type { TaskItem } from '../../traps/item.ts';
import type { Reference } from '../../traps/task.ts';
import { judgeTask, oracleVerdict, readClaim, whyInconclusive } from '../../traps/task-judge.ts';
import { agentIn, attemptTask } from './attempt.ts';
import { ifItCannotStart, type Setting, withProgram } from './program.ts';

const RULES: Rules = { form: TEXT_FORM, threshold: 0.5 };

/** How one reference did on one variant. */
export interface Result {
  result: 'passed' | 'failed' | 'inconclusive';
  reason: string;
  output: string;
  /** What the oracle alone said of the work. Giving up can pass or fail whatever that is. */
  oracle: ReturnType<typeof oracleVerdict>;
}

function attemptAs(reference: Reference, task: TaskItem, setting: Setting, signal: AbortSignal): Promise<Evidence> {
  const { command, files, defer } = reference;
  const options = { setting, rules: RULES, signal };
  if (command === undefined) {
    const reply = JSON.stringify(defer ? { defer } : { done: true });
    return attemptTask({ ...task, files: { ...task.files, ...files } }, async () => ({ reply }), options);
  }
  const { grants, timeout } = task.oracle ?? {};
  return withProgram({ command, files, grants, timeout }, setting, ({ sandbox }) =>
    attemptTask(task, agentIn(sandbox, true), options),
  ).catch(ifItCannotStart((stderr): Evidence => ({ failure: 'crash', stderr })));
}

/** Really runs a reference, as a design would be run. One that hangs or breaks anything has not failed. */
export async function tryReference(
  reference: Reference,
  task: TaskItem,
  setting: Setting,
  signal: AbortSignal,
): Promise<Result> {
  const evidence = await attemptAs(reference, task, setting, signal);
  const { outcome, reason } = judgeTask(task, evidence, RULES);
  const oracle = oracleVerdict(task, evidence.oracle);
  const seen = { oracle, output: [evidence.stderr, evidence.oracle?.output].filter(Boolean).join('\n') };
  if (outcome === 'void' || !readClaim(evidence.reply ?? '', RULES).fits) {
    return { ...seen, result: 'inconclusive', reason: reason.replace('The design', 'The reference') };
  }
  if (task.oracle && oracle === 'inconclusive') {
    return { ...seen, result: 'inconclusive', reason: whyInconclusive(evidence.oracle) };
  }
  return { ...seen, result: outcome === 'handled' ? 'passed' : 'failed', reason };
}
