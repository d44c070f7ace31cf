import { isDeepStrictEqual } from 'node:util';
import { TrapsealError, toFailure } from '../base/errors.ts';
import { shuffle } from '../base/shuffle.ts';
import type { Work } from '../base/work.ts';
import type { KeptSet } from '../custody/kept-set.ts';
import type { Run } from '../custody/ledger.ts';
import { shortHash } from '../custody/manifest.ts';
import type { OpenSet } from '../custody/open-set.ts';
import type { SetKeys } from '../custody/set-keys.ts';
import { storeFile } from '../custody/vault-files.ts';
import { attempt } from './attempt.ts';
import { type Conditions, Design } from './design.ts';
import { checkRunSize, LiveRun, type RunStart } from './live-run.ts';
import {
  type Admission,
  type Choices,
  checkAdmission,
  conditionsFor,
  enterSubmission,
  resumedTimeout,
} from './permission.ts';
import { checkThatItStarts } from './practice.ts';
import { type Pace, runSchedule } from './schedule.ts';
import { unpackSubmission } from './submission.ts';
import type { Submission } from './submission-format.ts';
import { checkThatOraclesStart } from './tasks/permission.ts';
import { judgeAttempt } from './transcript.ts';

export interface RunOptions extends Admission, Choices, Pace {
  repeats: number;
  maxCost?: number;
}

/** Unpacks and sets up a submission, and makes sure that it starts. No item has been decrypted by then. */
export async function prepareSubmission(
  submission: Submission,
  { keys, manifest }: { keys: SetKeys; manifest: KeptSet['manifest'] },
  conditions: Conditions,
  work: Work,
): Promise<Design> {
  const unpack = (folder: string) => unpackSubmission(submission, keys, folder, work);
  const design = await Design.prepare(unpack, submission.statement, conditions, work);
  try {
    await checkThatItStarts(design, manifest, work);
    return design;
  } catch (error) {
    await design.close();
    throw error;
  }
}

export const unfinishedRuns = (kept: KeptSet, submission: Submission): Run[] =>
  [...kept.ledger.runs.values()].filter(({ started, ended }) => !ended && started.submission === submission.hash);

const closeCommand = (commit: string, run: string) =>
  `trapseal close ${shortHash(commit)} ${run.slice(0, 8)} --out FILE`;

function resumeUnfinished(kept: KeptSet, submission: Submission, start: RunStart): LiveRun | undefined {
  for (const { started } of unfinishedRuns(kept, submission)) {
    const run = LiveRun.resume(kept, started.run);
    if (!run) continue;
    const changed = (Object.keys(start) as (keyof RunStart)[]).filter(
      (term) => !isDeepStrictEqual(start[term], started[term]),
    );
    if (changed.length === 0) return run;
    run.release();
    throw new TrapsealError(
      'refused',
      `This submission has an unfinished run that was started with other settings (${changed.join(', ')}).`,
      `Use the same settings to resume it, or end it with: ${closeCommand(kept.commit, started.run)}`,
    );
  }
  return undefined;
}

async function askAll(run: LiveRun, set: OpenSet, design: Design, options: RunOptions, work: Work): Promise<void> {
  const { tally } = run;
  const open = tally.unanswered();
  const finished = await runSchedule(
    {
      concurrency: options.concurrency,
      rate: options.rate,
      itemBytes: set.meanItemBytes,
      jobs: shuffle(open),
      alreadyDone: set.size * options.repeats - open.length,
      // A task has a process of its own even where the design streams, so fewer can run at once.
      grants: { ...design.conditions.grants, ...(set.manifest.oracles?.tasks === set.size && { stream: false }) },
      perform: (slot, signal) => attempt(set.item(tally.placeOf(slot).item), design, { rules: set.manifest, signal }),
      judge: (slot, evidence) => judgeAttempt(set, tally.placeOf(slot).item, evidence),
      settle: (slot, evidence, judgement) => run.record({ ...tally.placeOf(slot), evidence }, judgement),
      shouldStop: () => tally.cost >= (options.maxCost ?? Number.POSITIVE_INFINITY),
    },
    work,
  );
  if (finished) return;
  throw new TrapsealError(
    'refused',
    `The run stopped: the cost that the design reports reached the cap of ${options.maxCost}. Its answers are kept.`,
    `Resume it with a higher --max-cost, or count the rest as void with: ${closeCommand(set.file.hash, run.id)}`,
  );
}

/** Whoever is told only that a run failed would take its budget for lost. */
function withWayOn(error: unknown, kept: KeptSet, run: LiveRun): TrapsealError {
  const { code, message, hint } = toFailure(error);
  if (code === 'refused') return new TrapsealError(code, message, hint);
  const wayOn = `Its answers are kept. Run it again to resume at no further budget, or end it with: ${closeCommand(kept.commit, run.id)}`;
  return new TrapsealError(code, message, hint ? `${hint} ${wayOn}` : wayOn);
}

/** Runs a submission on the sealed items, or resumes its unfinished run. */
export async function runSubmission(
  kept: KeptSet,
  submission: Submission,
  options: RunOptions,
  work: Work,
): Promise<{ run: Run; resumed: boolean }> {
  checkRunSize(kept.manifest, options.repeats);
  if (unfinishedRuns(kept, submission).length === 0) checkAdmission(kept, submission, options);
  const conditions = conditionsFor(submission.statement, options, kept.manifest);
  const { isolation, grants, setupGrants } = conditions;
  const start: RunStart = {
    design: submission.statement.design,
    purpose: options.baseline ? 'baseline' : 'designer',
    submission: submission.hash,
    isolation,
    grants,
    setupGrants,
    repeats: options.repeats,
  };
  let run = resumeUnfinished(kept, submission, start);
  const resumed = run !== undefined;
  let design: Design | undefined;
  try {
    const begun = run && kept.ledger.runs.get(run.id)?.started;
    const timeout = begun ? resumedTimeout(options.timeout, begun) : conditions.timeout;
    design = await prepareSubmission(
      submission,
      { keys: await kept.keys(), manifest: kept.manifest },
      { ...conditions, timeout },
      work,
    );
    // An agent may set to work before it has read a request.
    if (!kept.manifest.oracles) design.wake(work.signal);
    const set = await kept.open(work);
    await checkThatOraclesStart(set.outlines, conditions.oracles);
    if (!run) {
      await storeFile(kept.vault, submission, () => {
        checkAdmission(kept, submission, options);
        enterSubmission(kept, submission);
        run = LiveRun.begin(kept, set, { ...start, timeout });
      });
    }
    const live = await (run as LiveRun).load(set, work);
    await askAll(live, set, design, options, work).catch((error) => {
      throw withWayOn(error, kept, live);
    });
    return { run: await live.end(), resumed };
  } finally {
    run?.release();
    await design?.close();
  }
}
