import { z } from 'zod';
import { hasLedger } from '../../store/ledger.ts';
import { flatten } from '../audit/document/model.ts';
import { holdingsOf } from '../audit/holdings.ts';
import { reportFiles } from '../audit/study/files.ts';
import { claimBlocks, selectionBlocks, studyReport, voidsBlocks } from '../audit/study/report.ts';
import { batchToRerun, rerunSample } from '../audit/study/rerun.ts';
import { auditOf } from '../audit/unseal.ts';
import { TrapsealError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { checkFolderDestination, writeAllDurably, writeOutputFolder } from '../base/output.ts';
import { KeptSet } from '../custody/kept-set.ts';
import { registeredBatch } from '../custody/study-log.ts';
import { storedFile } from '../custody/vault-files.ts';
import { conditionsShape } from '../runs/permission.ts';
import { paceShape } from '../runs/schedule.ts';
import { submissionFormat } from '../runs/submission-format.ts';
import { NO_GRANTS } from '../sandbox/grants.ts';
import { addLaterBatch, conductStudy, stopBatch } from '../study/conduct.ts';
import { submissionFor } from '../study/plan/freeze.ts';
import { enterDesigns } from '../study/plan/register.ts';
import { needsPractice, seedsSchema } from '../study/plan/schema.ts';
import { resultsOf } from '../study/results.ts';
import { lastSubmission } from '../study/stages.ts';
import { standingOf } from '../study/standing.ts';
import { findPlan, keepersSource, Study } from '../study/study.ts';
import { oracleTermsOf } from '../traps/oracle-terms.ts';
import { destination, name, operation, path, setReference, type VaultContext } from './operation.ts';

/** The plan's name may be left out where the set has just one. */
const oneStudy = z.object({ set: setReference, plan: name.optional() });
const running = oneStudy.extend({ ...conditionsShape, ...paceShape, keepVoids: z.boolean().optional() });
/** With `totals`, the report is the one for a sealed set even after unsealing. */
const reporting = oneStudy.extend({ totals: z.boolean().default(false) });

async function loadKept(kept: KeptSet, plan: string | undefined, context: VaultContext): Promise<Study> {
  const log = findPlan(kept.ledger, plan);
  return Study.load(await keepersSource(kept, context), log, context);
}

/** A study as this vault's unsealing found it. A set's own file holds no ledger, so this goes by the commit hash. */
async function openedStudy(commit: string, plan: string | undefined, context: VaultContext) {
  const audit = await auditOf(context.vault, commit, context);
  const { history, studies, faults } = audit;
  if (!history)
    throw new TrapsealError('not-found', "A study needs the keeper's record.", 'Unseal that, not the set alone.');
  const log = findPlan(history.ledger, plan);
  const study = studies.find((each) => each.log === log);
  if (study && !history.fault) return { audit, study };
  throw new TrapsealError(
    'not-as-committed',
    `The study does not verify. ${history.fault?.message ?? faults.studies.join(' ')}`,
  );
}

/** From the keeper's own vault or, for anyone else, from the record that they have unsealed. */
async function findStudy({ set, plan, totals }: z.infer<typeof reporting>, context: VaultContext) {
  const { vault } = context;
  const { hash } = (await holdingsOf(vault, set)).set;
  if (hasLedger(vault, hash)) {
    const kept = KeptSet.byCommit(vault, hash);
    return { study: await loadKept(kept, plan, context), sealed: totals || kept.ledger.all('unsealed').length === 0 };
  }
  return { study: (await openedStudy(hash, plan, context)).study, sealed: totals };
}

const oraclesOf = ({ source: { set } }: Study) => [set.manifest.oracles, oracleTermsOf(set.manifest.practice)];

async function describeStudy(study: Study) {
  const results = await resultsOf(study, true);
  const { verdict, selection, voids, stage } = results;
  const decided = stage === 'finished' || stage === 'stopped';
  return {
    ...standingOf(study),
    claim: verdict?.claim,
    voids,
    blocks: flatten([
      !decided && selection.length > 0 && selectionBlocks(results),
      voids.length > 0 && voidsBlocks(results),
      verdict && claimBlocks(results),
    ]),
  };
}

export const listPlans = operation(z.object({ set: setReference }), async ({ set }, { vault }) => ({
  plans: [...(await KeptSet.find(vault, set)).ledger.plans].map(([plan, { signed, version, changes, batches }]) => {
    const registered = registeredBatch(batches);
    const ending = registered?.ended && (registered.ended.complete ? 'finished' : 'stopped');
    return {
      plan,
      signed: signed.created,
      version,
      changes: changes.length,
      stage: ending ?? (batches.length > 0 ? 'begun' : 'signed'),
    };
  }),
}));

/** Where a study stands, and what its designs ask to be granted. No result is given before the planned size. */
export const studyStatus = operation(oneStudy, async ({ set, plan }, context) => {
  const kept = await KeptSet.find(context.vault, set);
  const study = await loadKept(kept, plan, context);
  const now = { ledger: kept.ledger, seq: study.registered?.started.seq ?? Number.POSITIVE_INFINITY };
  const designers = study.plan.arms.flatMap(({ name: arm, designers = [] }) =>
    designers.map((designer) => ({ arm, designer, last: lastSubmission(now, designer) })),
  );
  const designs = new Set([
    study.plan.design,
    ...study.plan.arms.map(({ design }) => design),
    ...designers.map(({ last }) => last?.submission),
  ]);
  return {
    ...(await describeStudy(study)),
    designs: [...designs].flatMap((hash) => {
      if (hash === undefined) return [];
      const { design, command, asks, setup, setupAsks } = storedFile(kept.vault, submissionFormat, hash).statement;
      return { submission: hash, design, command, asks, setup, setupAsks };
    }),
    designers: designers.map(({ last, ...place }) => ({ ...place, name: last?.designer.name, design: last?.design })),
    oracles: oraclesOf(study),
    needsPractice: needsPractice(study.plan),
  };
});

/** Enters designers' submissions for a study of methods, oldest first. No budget is spent. */
export const enterSubmissions = operation(
  z.object({ set: setReference, submissions: z.array(path), admit: z.boolean().default(false) }),
  async ({ set, submissions, admit }, { vault }) => {
    const kept = await KeptSet.find(vault, set);
    const files = await Promise.all(submissions.map((file) => submissionFor(kept, file)));
    await enterDesigns(
      kept,
      files.sort((a, b) => a.statement.created.localeCompare(b.statement.created)),
      admit,
    );
    return { entered: files.map(({ hash, statement }) => ({ submission: hash, design: statement.design })) };
  },
);

/** Runs a plan's practice runs and its registered batch, or resumes them. */
export const runStudy = operation(
  running.extend({ practiceOnly: z.boolean().optional(), modelVersion: name.optional() }),
  async (input, context) => {
    const kept = await KeptSet.find(context.vault, input.set);
    return describeStudy(await conductStudy(kept, { ...input, vault: context.vault.dir }, context));
  },
);

export const runLaterBatch = operation(
  running.extend({
    modelVersion: name,
    size: z.int().min(1).max(LIMITS.studyAttempts).optional(),
    seeds: seedsSchema.optional(),
  }),
  async (input, context) => {
    const kept = await KeptSet.find(context.vault, input.set);
    return describeStudy(await addLaterBatch(kept, { ...input, vault: context.vault.dir }, context));
  },
);

export const stopStudy = operation(oneStudy, async ({ set, plan }, context) =>
  describeStudy(await stopBatch(await KeptSet.find(context.vault, set), plan, context)),
);

export const studyResults = operation(reporting, async (input, context) => {
  const { study, sealed } = await findStudy(input, context);
  const results = await resultsOf(study, sealed);
  return { ...results, blocks: studyReport(results).blocks };
});

/** Writes a study's report into a folder, as HTML, Markdown, JSON and CSV. */
export const writeStudyReport = operation(reporting.extend(destination), async (input, context) => {
  checkFolderDestination(input);
  const { study, sealed } = await findStudy(input, context);
  const { results, files } = await reportFiles(study, sealed);
  const out = await writeOutputFolder(input, (folder) => writeAllDurably(folder, files));
  return { ...results, out, files: [...files.keys()], blocks: flatten(claimBlocks(results)) };
});

/** What the keeper granted a study's designs, which a reviewer may grant in turn. */
export const studyGrants = operation(oneStudy, async (input, context) => {
  const { study } = await findStudy({ ...input, totals: true }, context);
  const { grants, setupGrants = NO_GRANTS, timeout } = batchToRerun(study).started;
  return {
    designs: [{ asks: grants, setupAsks: setupGrants }],
    oracles: oraclesOf(study),
    ...(timeout && { timeout }),
  };
});

/** Makes some of an unsealed study's attempts again, to hold the keeper's transcript against. */
export const rerunStudy = operation(running.extend({ sample: z.int().min(1).default(100) }), async (input, context) => {
  const { set } = await holdingsOf(context.vault, input.set);
  const { audit, study } = await openedStudy(set.hash, input.plan, context);
  return rerunSample(audit, study, { ...input, vault: context.vault.dir }, context);
});
