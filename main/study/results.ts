// All that a report says of a study, as data. It holds no date of its own, so it is the same whoever makes it.
import { sha256 } from '../base/bytes.ts';
import type { Manifest } from '../custody/manifest.ts';
import { nameWithKey } from '../custody/person.ts';
import { openText } from '../custody/set-keys.ts';
import { describeGrants } from '../runs/describe-run.ts';
import { exposureOf } from '../runs/exposure.ts';
import { describeOracles, termsUnder } from '../traps/oracle-terms.ts';
import { confoundsOf } from './analysis/confounds.ts';
import { byJob, describeCondition, jobResults } from './analysis/jobs.ts';
import { observedRate } from './analysis/rates.ts';
import { byStratum, levelOf, pooledCells, testOf, tryHypothesis, whyApart } from './analysis/tests.ts';
import { verdictOf } from './analysis/verdict.ts';
import { Observations, type ObservedCell } from './observations.ts';
import { describeRow } from './plan/claims.ts';
import { armNamed, headlineOf, type Plan, rivalOf } from './plan/schema.ts';
import { rankStrata } from './selection.ts';
import { registeredLayout } from './stages.ts';
import { standingOf } from './standing.ts';
import { type Batch, type Study, textOfVersion } from './study.ts';

const MOST_VOIDS_NAMED = 20;

const byArm = <Cell extends { arm: string }>(cells: Cell[]) => [...Map.groupBy(cells, ({ arm }) => arm)];

function armsOf(study: Study, plan: Plan, sealed: boolean) {
  const { ledger } = study.source;
  const practice = study.practiceFor(plan)?.observations;
  // Before the study starts, designers' submissions may be missing and generated texts may not exist yet.
  const settled = practice && !study.tooFewStrata && !plan.arms.some(({ designers }) => designers);
  const moment = { ...study.source, seq: ledger.entries.length };
  const cells = study.registered?.observations.cells ?? (settled ? registeredLayout(plan, practice, moment) : []);
  const describeText = (text: string, model?: string, sameAsBase?: boolean) => ({
    model,
    sameAsBase,
    length: text.length,
    hash: sha256(text),
    // Whoever wrote the plan may know the items, so its texts are sealed with them.
    text: sealed ? undefined : text,
  });
  return plan.arms.map(({ name, design, instructions, generate, designers }) => {
    const own = cells.filter(({ arm }) => arm === name);
    const planned = designers ? [] : [(generate ? armNamed(plan, generate.base)?.design : design) ?? plan.design ?? ''];
    const generated = new Map(own.map((cell) => [cell.stratum.model, cell]));
    return {
      name,
      generate: generate && { ...generate, line: sealed ? undefined : generate.line },
      designers,
      designs: [...new Set([...planned, ...own.map(({ submission }) => submission)])].map((submission) => {
        const entry = ledger.submissions.get(submission);
        return { submission, name: entry?.design ?? '', by: entry && nameWithKey(entry.designer) };
      }),
      texts: generate
        ? [...generated].map(([model, cell]) => describeText(cell.instructions ?? '', model, cell.sameAsBase))
        : [instructions].flatMap((text) => (text ? describeText(text) : [])),
    };
  });
}

function ratesOf({ measures }: Plan, observations: Observations, cells: ObservedCell[]) {
  return byArm(cells).map(([arm, own]) => ({
    arm,
    counts: observations.count(own).total,
    measures: measures.map((measure) => ({ measure, rate: observedRate(observations, own, measure) })),
  }));
}

function analyse({ plan, observations, started, ended }: Batch) {
  const pooled = observations.cells.filter(({ stratum }) => !stratum.apart);
  const tested = ended?.complete;
  const rates = ratesOf(plan, observations, pooled);
  const strata = byStratum(observations.cells);
  return {
    pooled: rates,
    strata: strata.map((cells) => ({
      name: cells[0]?.stratum.name ?? '',
      rates: strata.length === 1 ? rates : ratesOf(plan, observations, cells),
      hypotheses: (tested ? plan.hypotheses : []).map((each) => ({
        name: each.name,
        apart: whyApart(cells, each),
        ...tryHypothesis(plan, observations, cells, each),
      })),
    })),
    verdict: tested ? verdictOf(plan, observations, started.created.slice(0, 10)) : undefined,
    jobs: tested ? jobResults(plan, observations) : [],
  };
}

/** The headline comparison in each later batch, and over all batches together. No verdict rests on these. */
function laterOf({ registered, later }: Study) {
  if (!registered) return undefined;
  const headline = headlineOf(registered.plan);
  // Attempts are paired by their place, so a batch that an amendment ran without one of the two arms stays out.
  const finished = later.filter(
    ({ ended, observations: { cells } }) =>
      ended?.complete && [headline.arm, rivalOf(headline)].every((name) => cells.some(({ arm }) => arm === name)),
  );
  if (finished.length === 0) return undefined;
  const perJob = (batches: Batch[]) => {
    const observations = Observations.together(batches.map((batch) => batch.observations));
    return [...byJob(observations.cells)].map(([job, cells]) => ({
      job,
      latest: batches.findLast((batch) => byJob(batch.observations.cells).has(job))?.started.created as string,
      contrast: tryHypothesis(registered.plan, observations, pooledCells(cells, headline), headline).contrast,
    }));
  };
  return {
    batches: finished.map((batch) => ({ modelVersion: batch.started.modelVersion, jobs: perJob([batch]) })),
    together: perJob([registered, ...finished]),
  };
}

function voidsOf({ batches }: Study, sealed: boolean) {
  return batches.flatMap(({ started, observations }, batch) =>
    observations.cells.flatMap((cell) => {
      const voids = observations.attempts([cell]).filter(({ seen }) => seen.outcome === 'void');
      return [...Map.groupBy(voids, ({ seen }) => seen.reason)].map(([reason, each]) => ({
        batch: batch + 1,
        stage: started.stage,
        stratum: cell.stratum.name,
        arm: cell.arm,
        reason,
        count: each.length,
        items: sealed ? undefined : [...new Set(each.map(({ item }) => item.id))].slice(0, MOST_VOIDS_NAMED),
      }));
    }),
  );
}

function describeOraclesOf({ oracles }: Manifest, isolation: string): string | undefined {
  const terms = termsUnder(isolation, oracles);
  return terms && describeOracles(terms);
}

function methodOf(plan: Plan) {
  const { question, falsifiedBy, size, seeds, alpha, sides, expect, measures, hypotheses, display } = plan;
  return {
    ...{ question, falsifiedBy, size, seeds, alpha, sides, expect, measures },
    level: levelOf(plan, sides),
    include: plan.strata.include,
    hypotheses: hypotheses.map((each) => ({ ...each, rival: rivalOf(each), test: testOf(plan, each) })),
    margins: plan.margins,
    holm: plan.holm ?? hypotheses.map(({ name }) => name),
    headline: headlineOf(plan).name,
    conditions: display?.conditions.map((condition) => describeCondition(plan, condition)) ?? [],
    claims: plan.claims.map((claim) => ({ when: describeRow(claim), say: claim.say })),
  };
}

/** With `sealed`, totals only: nothing of an item, of an arm's text, or of what a design said. */
export async function resultsOf(study: Study, sealed: boolean) {
  const { registered, log, source } = study;
  const { set, ledger, keys } = source;
  const { name, stage, summary } = standingOf(study);
  // The plan that stood when the study started decides, whatever was amended afterwards.
  const plan = registered?.plan ?? study.plan;
  const version = registered?.started.version ?? study.version;
  const practice = study.practiceFor(plan);
  const changes = log.changes.map(async ({ type, seq, created, beforeFirstResult, reason }) => ({
    ...{ type, seq, created, beforeFirstResult },
    reason: await openText(keys, reason),
  }));
  return {
    name,
    stage,
    summary,
    sealed,
    set: { title: set.manifest.title, commit: set.file.hash, keeper: nameWithKey(set.manifest.keeper.person) },
    plan: {
      version,
      signed: log.signed.created,
      seq: log.signed.seq,
      text: sealed ? undefined : await textOfVersion(keys, log, version),
      ...methodOf(plan),
      cap: study.plan.cap,
    },
    arms: armsOf(study, plan, sealed),
    selection: practice ? rankStrata(plan, practice.observations) : [],
    ...(registered?.ended && analyse(registered)),
    later: laterOf(study),
    batches: study.batches.map(({ started, ended, observations }) => ({
      stage: started.stage,
      seq: started.seq,
      started: started.created,
      modelVersion: started.modelVersion,
      contained: describeGrants(started),
      oracles: describeOraclesOf(set.manifest, started.isolation),
      attempts: started.attempts,
      made: observations.made,
      ended: ended?.hash,
      cost: sealed ? undefined : observations.cost,
    })),
    voids: voidsOf(study, sealed),
    changes: await Promise.all(changes),
    confounds: confoundsOf(study),
    access: exposureOf(ledger).map(({ who, fingerprint, roles, told }) => ({ who, fingerprint, roles, told })),
  };
}

export type StudyResults = Awaited<ReturnType<typeof resultsOf>>;
