import { count } from '../../base/text.ts';
import type { Item } from '../../traps/item.ts';
import { burnedBefore } from '../burns.ts';
import { attemptsIn, unitOf } from '../layout.ts';
import type { Batch, Study } from '../study.ts';
import { testOf } from './tests.ts';

const quoted = (names: Iterable<string>) => [...new Set(names)].map((name) => `"${name}"`).join(', ');
const seedKey = (item: Item) =>
  item.seed === undefined ? [] : JSON.stringify([(item.kind === 'task' && item.variantOf) || item.family, item.seed]);

/** What the ledger shows about a batch, that a reader should weigh. */
function ofBatch(
  { source: { ledger, set }, log }: Study,
  { started, ended, plan, observations }: Batch,
): (string | false)[] {
  const before = ({ seq }: { seq: number }) => seq < started.seq;
  const places = new Set(observations.cells.flatMap(({ items }) => items));
  const items = [...places].map((place) => set.outlines[place] as Item);
  const families = new Set(items.map(({ family }) => family));
  const burned = burnedBefore(ledger, started.seq).filter((family) => families.has(family));
  const designs = new Set(observations.cells.map(({ submission }) => submission));
  const settled = log.changes.findLast((change) => change.type === 'amendment' && before(change)) ?? log.signed;
  const scored = [...ledger.runs.values()].filter(
    (run) => run.started.seq < settled.seq && designs.has(run.started.submission ?? ''),
  );
  const practised = new Set(set.manifest.practice.flatMap(seedKey));
  const overlap = items.flatMap(seedKey).filter((key) => practised.has(key)).length;
  const withdrawn = ledger.all('erratum').filter(({ item }) => places.has(item)).length;
  const byFisher = plan.hypotheses.some((each) => testOf(plan, each) === 'fisher');
  const oneArm = observations.cells.filter(
    ({ arm, stratum }) => byFisher && !stratum.apart && arm === plan.arms[0]?.name,
  );
  const units = new Set(oneArm.flatMap(({ items }) => items.map((at) => unitOf(set.outlines[at] as Item, at))));
  const [unsealed] = ledger.all('unsealed');
  return [
    unsealed !== undefined &&
      unsealed.seq < (ended?.seq ?? Number.POSITIVE_INFINITY) &&
      `The set was unsealed ${before(unsealed) ? 'before the study ran' : 'while the study was under way, so its results could be seen early'}.`,
    burned.length > 0 && `These families were taught or burned before the study ran: ${quoted(burned)}.`,
    scored.length > 0 &&
      `These designs had been run on the set before the plan was settled: ${quoted(scored.map((run) => run.started.design))}.`,
    overlap > 0 && `${count(overlap, 'variant shares', 'variants share')} a seed with a practice item.`,
    withdrawn > 0 &&
      `${count(withdrawn, 'item was', 'items were')} withdrawn after the study began, and still counted.`,
    units.size < attemptsIn(oneArm) &&
      `Each arm's ${count(attemptsIn(oneArm), 'attempt')} rest on ${count(units.size, 'variant or pair', 'variants or pairs')}, and Fisher's test takes every attempt as new evidence, so its p may be too small.`,
    started.isolation !== 'sandbox' && 'The designs ran with no sandbox, so they could have kept the inputs.',
    started.grants.stream &&
      'A streaming design met many inputs in one process, so its attempts need not be independent.',
  ];
}

export function confoundsOf(study: Study): string[] {
  const { registered, source, name } = study;
  const others = [...source.ledger.plans.keys()].filter((other) => other !== name);
  return [
    ...source.set.manifest.confounds,
    ...new Set([...(registered?.plan.confounds ?? []), ...study.plan.confounds]),
    others.length > 0 && `Other plans were signed for this set, and no correction covers them: ${quoted(others)}.`,
    ...(registered ? ofBatch(study, registered) : []),
  ].filter((confound) => confound !== false);
}
