import { z } from 'zod';
import { TrapsealError } from '../base/errors.ts';
import type { Progress } from '../base/work.ts';
import { checkOracleTerms } from '../runs/tasks/permission.ts';
import { probeTask } from '../runs/tasks/probe.ts';
import type { Setting } from '../runs/tasks/program.ts';
import { warningsOn } from '../traps/checks/tasks.ts';
import { Draft } from '../traps/draft.ts';
import type { TaskItem } from '../traps/item.ts';
import { oracleTermsOf } from '../traps/oracle-terms.ts';
import { type ProbeReport, worstOf } from '../traps/probe-report.ts';
import { probeState } from '../traps/probe-state.ts';
import { saveProbe } from '../traps/probe-store.ts';
import { tasksIn } from '../traps/task-list.ts';
import { name, operation } from './operation.ts';

/** Names and output can quote a task. */
const withoutDetails = (report: ProbeReport): ProbeReport => ({
  ...report,
  problems: report.problems.map(({ output, ...problem }) => problem),
  references: report.references.map((trial) => ({ ...trial, name: '', example: { ...trial.example, output: '' } })),
});

function choose(draft: Draft, ids: string[]): TaskItem[] {
  const tasks = [...tasksIn(draft)].map(([, task]) => task);
  if (tasks.length === 0) {
    throw new TrapsealError('usage', `"${draft.record.name}" has no tasks to probe.`, 'Decision items need no probe.');
  }
  const unknown = ids.find((id) => !tasks.some((task) => task.id === id));
  if (unknown !== undefined) throw new TrapsealError('not-found', `The draft has no task with the id "${unknown}".`);
  return ids.length > 0 ? tasks.filter(({ id }) => ids.includes(id)) : tasks;
}

/** Really runs each task's references against its oracle, and keeps the result for the seal. */
export const probeDraft = operation(
  z.object({
    draft: name,
    /** Ids. By default, all of the draft's tasks. */
    tasks: z.array(z.string()).default([]),
    /** Leaves out those that have passed and were not edited since. */
    pending: z.boolean().default(false),
    details: z.boolean().default(false),
    allowOracles: z.boolean().default(false),
    unsandboxed: z.boolean().default(false),
  }),
  async (input, { vault, signal, progress }) => {
    const draft = Draft.named(vault, input.draft);
    const record = draft.unsealedRecord();
    const chosen = choose(draft, input.tasks);
    const due = chosen.filter((task) => !input.pending || probeState(record, task) !== 'passed');
    const setting: Setting = { isolation: input.unsandboxed ? 'unsandboxed' : 'sandbox', vault: vault.dir };
    checkOracleTerms(oracleTermsOf(due), input.allowOracles, vault.dir);

    const tasks = [];
    for (const [at, task] of due.entries()) {
      const ofTask = (update: Progress) =>
        progress({ ...update, step: `Task ${at + 1} of ${due.length}: ${update.step}` });
      const { report, variations } = await probeTask(task, setting, { signal, progress: ofTask });
      saveProbe(draft, task, report, variations);
      tasks.push({ ...(input.details ? report : withoutDetails(report)), warnings: warningsOn(draft.record, task) });
    }
    const verdict = worstOf(tasks.map((task) => task.verdict));
    return { draft: input.draft, verdict, tasks, skipped: chosen.length - due.length };
  },
);
