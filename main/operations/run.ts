import { z } from 'zod';
import { describeSet } from '../audit/describe.ts';
import { TrapsealError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { KeptSet } from '../custody/kept-set.ts';
import { recogniser } from '../custody/known-people.ts';
import { findFile } from '../custody/vault-files.ts';
import { LiveRun } from '../runs/live-run.ts';
import { conditionsShape, standingOfDesigner } from '../runs/permission.ts';
import { runSubmission, unfinishedRuns } from '../runs/run-submission.ts';
import { paceShape } from '../runs/schedule.ts';
import { findRun } from '../runs/scorecard.ts';
import { submissionFormat } from '../runs/submission-format.ts';
import { operation, optionalDestination, path, runReference, setReference } from './operation.ts';
import { checkOptionalFile, handOutScorecard } from './scorecard-file.ts';

/** A `.trapsub` file, or the hash of a submission in the vault. */
const submissionReference = path;

/** What a keeper should know before running a submission: who signed it, what it asks for, and what it would cost. */
export const inspectSubmission = operation(z.object({ submission: submissionReference }), async (input, { vault }) => {
  const submission = await findFile(vault, submissionFormat, input.submission);
  const { kind, version, blobs, signer, ...facts } = submission.statement;
  const kept = KeptSet.byCommit(vault, facts.commit);
  const [unfinished] = unfinishedRuns(kept, submission);
  return {
    ...facts,
    submission: submission.hash,
    set: describeSet(kept.file, recogniser(vault.dir)),
    ...standingOfDesigner(kept, submission),
    /** The terms of a run that was cut short. `run` resumes it when given the same. */
    unfinished: unfinished?.started,
  };
});

/** Runs a submission on the sealed items, or resumes its unfinished run, and gives the scorecard. */
export const run = operation(
  z.object({
    submission: submissionReference,
    /** The hash that `inspectSubmission` gave, so that what was agreed to is what runs. */
    inspected: z.string().optional(),
    admit: z.boolean().default(false),
    baseline: z.boolean().default(false),
    repeats: z.int().min(1).max(LIMITS.repeats).default(1),
    maxCost: z.number().positive().optional(),
    ...conditionsShape,
    ...paceShape,
    ...optionalDestination,
  }),
  async (input, context) => {
    const { vault } = context;
    const submission = await findFile(vault, submissionFormat, input.submission);
    if (input.inspected !== undefined && input.inspected !== submission.hash) {
      throw new TrapsealError('refused', 'The file has changed since it was shown.', 'Look it over again.');
    }
    const kept = KeptSet.byCommit(vault, submission.statement.commit);
    checkOptionalFile(input);
    const done = await runSubmission(kept, submission, { ...input, vault: vault.dir }, context);
    const runsLeft = kept.ledger.runsLeft(submission.statement.signer);
    return { ...(await handOutScorecard(kept, done.run, input)), resumed: done.resumed, runsLeft };
  },
);

/** Ends a run that was cut short. Whatever it had not answered is void. */
export const closeRun = operation(
  z.object({ set: setReference, run: runReference, ...optionalDestination }),
  async (input, context) => {
    const kept = await KeptSet.find(context.vault, input.set);
    const { started, ended } = findRun(kept.ledger, input.run);
    if (ended) throw new TrapsealError('refused', 'This run has ended already.', 'See it with: trapseal scorecard');
    checkOptionalFile(input);
    const live = LiveRun.resume(kept, started.run);
    if (!live) throw new TrapsealError('busy', 'This run is still going.', 'Let it finish, or cancel it first.');
    try {
      await live.load(await kept.open(context), context);
      return await handOutScorecard(kept, await live.end(), input);
    } finally {
      live.release();
    }
  },
);

/** The scorecard of a run that has ended. Written again, it is the same file. */
export const scorecard = operation(
  z.object({ set: setReference, run: runReference, ...optionalDestination }),
  async (input, { vault }) => {
    const kept = await KeptSet.find(vault, input.set);
    return handOutScorecard(kept, findRun(kept.ledger, input.run), input);
  },
);
