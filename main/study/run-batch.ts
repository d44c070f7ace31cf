import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { sha256 } from '../base/bytes.ts';
import { TrapsealError } from '../base/errors.ts';
import { shuffle } from '../base/shuffle.ts';
import type { Work } from '../base/work.ts';
import type { KeptSet } from '../custody/kept-set.ts';
import { storedFile } from '../custody/vault-files.ts';
import { type Choices, conditionsFor, resumedTimeout } from '../runs/permission.ts';
import { type Pace, runSchedule } from '../runs/schedule.ts';
import { submissionFormat } from '../runs/submission-format.ts';
import { StoredTranscript } from '../runs/transcript.ts';
import type { Judgement } from '../traps/evidence.ts';
import { judge } from '../traps/kinds.ts';
import { termsUnder } from '../traps/oracle-terms.ts';
import { Designs } from './designs.ts';
import { attemptsIn, type Cell, layoutHash } from './layout.ts';
import type { ObservedCell } from './observations.ts';
import { type Batch, type BatchAttempt, type BatchTerms, countsOf, type Study } from './study.ts';

/** With `keepVoids`, a long row of voids is taken as the designs' own, and not as an outage. */
export type Running = Choices & Pace & { keepVoids?: boolean };

const OUTAGE_VOIDS = 50;

type Job = Omit<BatchAttempt, 'evidence'>;

/** The variants in one order that the batch's random id fixes. All arms meet a variant before the next comes. */
function openJobs({ started, observations: { cells } }: Batch): Job[] {
  const rounds = [...Map.groupBy(cells.entries(), ([, { stratum }]) => stratum).values()].flatMap((arms, stratum) =>
    (arms[0]?.[1].items ?? []).map((_, position) => {
      const rank = Number.parseInt(sha256(`${started.run}/${stratum}/${position}`).slice(0, 12), 16);
      return { arms, position, rank };
    }),
  );
  return rounds
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ arms, position }) =>
      shuffle(arms.flatMap(([cell, { seen }]) => (seen[position] ? [] : { cell, position }))),
    );
}

async function askAll(kept: KeptSet, study: Study, batch: Batch, designs: Designs, pace: Running, work: Work) {
  const { set } = study.source;
  const { started, observations } = batch;
  const transcript = new StoredTranscript(kept.vault, started.run);
  const cellOf = ({ cell }: Job) => observations.cells[cell] as ObservedCell;
  const practising = started.stage === 'practice';
  // A void try costs money even if it is never kept, so its cost is stored at once, and taken back if it is kept.
  const discard = ({ outcome, cost }: Judgement, sign: 1 | -1) => {
    if (outcome !== 'void' || !cost) return;
    batch.discardedCost += sign * cost;
    transcript.noteDiscarded(batch.discardedCost);
  };
  const tried = new Set<Job>();
  let voidsInARow = 0;
  const isOutage = () => !pace.keepVoids && voidsInARow >= Math.max(OUTAGE_VOIDS, 2 * (pace.concurrency ?? 0));
  const finished = await runSchedule(
    {
      concurrency: pace.concurrency,
      rate: pace.rate,
      jobs: openJobs(batch),
      alreadyDone: observations.made,
      grants: designs.pacing,
      itemBytes: set.meanItemBytes,
      perform(job, signal) {
        const cell = cellOf(job);
        const item = practising
          ? observations.itemAt(cell, job.position)
          : set.item(cell.items[job.position] as number);
        return designs.ask(cell, item, signal);
      },
      judge(job, evidence) {
        const judgement = judge(observations.itemAt(cellOf(job), job.position), evidence, set.manifest);
        discard(judgement, 1);
        if (!tried.has(job) && !isOutage()) voidsInARow = judgement.outcome === 'void' ? voidsInARow + 1 : 0;
        if (judgement.outcome === 'void') tried.add(job);
        return judgement;
      },
      settle(job, evidence, judgement) {
        observations.mark(cellOf(job), job.position, judgement);
        discard(judgement, -1);
        return transcript.add({ ...job, evidence });
      },
      shouldStop: () => study.spentWith(batch) >= study.plan.cap || isOutage(),
    },
    {
      ...work,
      progress: (update) => work.progress({ ...update, step: practising ? 'Practising' : 'Running the arms' }),
    },
  );
  if (finished) return endBatch(kept, batch);
  if (!isOutage()) return;
  // Voids count against the claim, and a study runs only once, so an outage must not use it up.
  throw new TrapsealError(
    'refused',
    `The study paused: ${voidsInARow} attempts in a row were void, as in an outage. None of them was kept.`,
    'Resume it once the designs answer again. If the voids are their own fault, add --keep-voids.',
  );
}

/** Signs a batch's counts into the ledger. */
export async function endBatch(kept: KeptSet, batch: Batch): Promise<void> {
  const { started, observations } = batch;
  const transcript = await new StoredTranscript(kept.vault, started.run).hash();
  batch.ended = kept.append({
    type: 'batch-ended',
    plan: started.plan,
    run: started.run,
    transcript,
    complete: observations.made === started.attempts,
    counts: countsOf(observations),
  });
}

async function withDesigns(
  kept: KeptSet,
  { source }: Study,
  cells: Cell[],
  running: Running,
  work: Work,
  use: (designs: Designs) => Promise<void>,
) {
  const hashes = new Set(cells.map(({ submission }) => submission));
  const submissions = [...hashes].map((hash) => storedFile(kept.vault, submissionFormat, hash));
  // Every grant is checked before any design is set up.
  for (const { statement } of submissions) conditionsFor(statement, running, kept.manifest);
  const designs = new Designs(source, running);
  try {
    for (const submission of submissions) await designs.add(submission, cells, work);
    await use(designs);
  } finally {
    await designs.close();
  }
}

/** Runs what is left of a batch, and ends it unless it reaches the cap first. */
export async function resumeBatch(
  kept: KeptSet,
  study: Study,
  batch: Batch,
  running: Running,
  work: Work,
): Promise<void> {
  const { isolation, grants, setupGrants } = batch.started;
  const timeout = resumedTimeout(running.timeout, batch.started);
  await withDesigns(kept, study, batch.observations.cells, { ...running, timeout }, work, async (designs) => {
    if (!isDeepStrictEqual(designs.terms, { isolation, grants, setupGrants, timeout })) {
      throw new TrapsealError(
        'refused',
        'This batch was started with other grants, or another sandbox setting.',
        'Use the same ones to resume it. "trapseal study status" shows them.',
      );
    }
    await askAll(kept, study, batch, designs, running, work);
  });
}

export function startBatch(
  kept: KeptSet,
  study: Study,
  terms: BatchTerms & { modelVersion?: string },
  running: Running,
  work: Work,
): Promise<void> {
  const { plan, name, version } = study;
  const layOut = () => study.layOut(plan, terms, kept.ledger.entries.length);
  const cells = layOut();
  if (cells.length === 0) {
    throw new TrapsealError(
      'refused',
      'The set has no variants left that this study has not used.',
      'New seeds need a new set.',
    );
  }
  return withDesigns(kept, study, cells, running, work, async (designs) => {
    const run = randomBytes(16).toString('hex');
    const layout = layoutHash(cells);
    const started = kept.vault.write(() => {
      if (layoutHash(layOut()) !== layout || study.log.version !== version) {
        throw new TrapsealError('busy', 'The ledger changed while the designs were set up.', 'Run it again.');
      }
      const entry = { plan: name, version, run, ...designs.terms, ...terms, layout, attempts: attemptsIn(cells) };
      const oracles = termsUnder(entry.isolation, kept.manifest.oracles);
      const logged = kept.append({ type: 'batch-started', ...entry, ...(oracles && { oracles }) });
      const hosts = terms.stage === 'practice' ? [] : [...entry.grants.hosts, ...(oracles?.hosts ?? [])];
      for (const to of new Set(hosts)) kept.append({ type: 'disclosure', to, what: 'inputs', run });
      new StoredTranscript(kept.vault, run).begin(kept.commit);
      return logged;
    });
    const batch = { started, plan, observations: study.observe(terms.stage, cells), discardedCost: 0 };
    study.batches.push(batch);
    await askAll(kept, study, batch, designs, running, work);
  });
}
