import { TrapsealError } from '../base/errors.ts';
import { shuffle } from '../base/shuffle.ts';
import type { Work } from '../base/work.ts';
import { attempt } from '../runs/attempt.ts';
import { type Choices, conditionsFor } from '../runs/permission.ts';
import { prepareSubmission } from '../runs/run-submission.ts';
import { type Pace, runSchedule } from '../runs/schedule.ts';
import type { Submission } from '../runs/submission-format.ts';
import { judgeAttempt } from '../runs/transcript.ts';
import { type ShownAttempt, showAttempt } from './answers.ts';
import { type Opening, withSubmission } from './opening.ts';
import type { RescoredRun } from './transcripts.ts';

export interface Difference {
  id: string;
  family: string;
  recorded: ShownAttempt[];
  now: ShownAttempt;
}

async function compare(
  opening: Opening,
  run: RescoredRun,
  submission: Submission,
  options: Choices & Pace,
  work: Work,
) {
  const { set, keys } = opening;
  const timeout = options.timeout ?? run.run.started.timeout;
  const conditions = conditionsFor(submission.statement, { ...options, timeout }, set.manifest);
  const design = await prepareSubmission(submission, { keys, manifest: set.manifest }, conditions, work);
  const differences: Difference[] = [];
  await runSchedule(
    {
      concurrency: options.concurrency,
      rate: options.rate,
      itemBytes: set.meanItemBytes,
      jobs: shuffle([...set.outlines.entries()]),
      grants: conditions.grants,
      perform: ([item], signal) => attempt(set.item(item), design, { rules: set.manifest, signal }),
      judge: ([item], evidence) => judgeAttempt(set, item, evidence),
      settle([item, { id, family }], evidence, judgement) {
        const now = showAttempt({ evidence, judgement });
        const recorded = Array.from({ length: run.tally.repeats }, (_, repeat) =>
          showAttempt(run.attempt(item, repeat)),
        );
        const same = recorded.some(({ answer, outcome }) => answer === now.answer && outcome === now.outcome);
        if (!same) differences.push({ id, family, recorded, now });
      },
    },
    work,
  ).finally(() => design.close());
  return differences.sort((a, b) => a.id.localeCompare(b.id));
}

/** Runs a recorded submission on the opener's own computer, and gives the answers that no recorded repeat gave. */
export async function rerunSubmission(
  opening: Opening,
  run: RescoredRun,
  options: Choices & Pace,
  work: Work,
): Promise<Difference[]> {
  const { design, submission: hash } = run.run.started;
  for await (const part of opening.history?.parts(opening.keys) ?? []) {
    if (part.name !== `submission/${hash}`) continue;
    return withSubmission(part, `the submission "${design}"`, (submission) => {
      if (submission.hash !== hash)
        throw new TrapsealError('not-as-committed', `The record's copy of "${design}" is not the one in the ledger.`);
      return compare(opening, run, submission, options, work);
    });
  }
  throw new TrapsealError('refused', `There is no submission to run again: "${design}" was run outside Trapseal.`);
}
