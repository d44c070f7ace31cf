import type { Sandbox } from '../../sandbox/index.ts';
import type { Workspace } from '../../sandbox/workspace.ts';
import type { Evidence } from '../../traps/evidence.ts';
import type { Rules } from '../../traps/form.ts';
import type { TaskItem } from '../../traps/item.ts';
import { earnsSecondAttempt, readClaim } from '../../traps/task-judge.ts';
import { evidenceOf, type Request, requestLine } from '../design.ts';
import { runOracle } from './oracle.ts';
import { type Setting, withFiles } from './program.ts';
import { CallLog, type Connect, withTools } from './tools.ts';

interface Job {
  request: Request;
  workspace: Workspace;
  connect?: Connect;
  signal: AbortSignal;
}

/** Whoever does a task: a design, or one of its references. */
export type Agent = (job: Job) => Promise<Evidence>;

export interface TaskOptions {
  setting: Setting;
  rules: Rules;
  signal: AbortSignal;
  extras?: Request;
}

/** Each job gets a process of its own, even from a design that streams, since each has its own folder and tools. */
export const agentIn =
  (sandbox: Sandbox, verbose = false): Agent =>
  async ({ request, workspace, connect, signal }) => {
    const line = (command?: string) =>
      requestLine({ ...request, workspace: workspace.path, tools: command ? { command, args: [] } : undefined }).line;
    const mounts = request.previous === undefined ? [] : [request.previous];
    const exit = await sandbox.run(line, { signal, workspace, mounts, tools: connect });
    return verbose ? { stderr: exit.stderr, ...evidenceOf(exit) } : evidenceOf(exit);
  };

async function tryOnce(task: TaskItem, agent: Agent, workspace: Workspace, options: TaskOptions): Promise<Evidence> {
  const { setting, rules, signal, extras } = options;
  const { input, seed, oracle } = task;
  const log = new CallLog();
  const replied = await withTools(task, log, setting, signal, (connect) =>
    agent({ request: { input, ...extras }, workspace, connect, signal }),
  );
  const { calls, breakdown } = log;
  const seen: Evidence = { ...replied, calls: task.tools && calls };
  if (log.overflowed) return { ...seen, failure: 'overflow' };
  if (breakdown !== undefined) return { ...seen, oracle: { failure: 'tools', output: breakdown } };
  if (!oracle || seen.reply === undefined) return seen;
  const { deferred } = readClaim(seen.reply, rules);
  const attempt = extras?.feedback === undefined ? 1 : 2;
  const judged = await runOracle(oracle, workspace.path, { input, seed, attempt, deferred, calls }, setting, signal);
  return judged ? { ...seen, oracle: judged } : { ...seen, failure: 'overflow' };
}

/** Has an agent do a task in a fresh folder, then has the oracle judge it. A second attempt starts afresh as well. */
export function attemptTask(task: TaskItem, agent: Agent, options: TaskOptions): Promise<Evidence> {
  return withFiles(task.files, async (workspace) => {
    const first = await tryOnce(task, agent, workspace, options);
    if (!earnsSecondAttempt(task, first, options.rules)) return first;
    const feedback = first.oracle?.output || 'The work did not pass.';
    const extras = { ...options.extras, feedback, previous: workspace.path };
    return {
      ...first,
      second: await withFiles(task.files, (fresh) => tryOnce(task, agent, fresh, { ...options, extras })),
    };
  });
}
