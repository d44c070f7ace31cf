import { TrapsealError } from '../../base/errors.ts';
import type { Work } from '../../base/work.ts';
import type { KeptSet } from '../../custody/kept-set.ts';
import { mean, sum } from '../statistics/numeric.ts';
import { comparePaired, type PairedUnit } from '../statistics/paired.ts';
import { type Entrant, entrantsOf, findEntrant, isScored, sameDesign } from './entrants.ts';
import { type Judged, judgeAll, timesHandled, unitsOf } from './units.ts';

const ALPHA = 0.05;

type Two<T> = [first: T, second: T];

function compared(units: PairedUnit[]) {
  const rates = { first: mean(units.map(({ first }) => first)), second: mean(units.map(({ second }) => second)) };
  const { p, ...rest } = comparePaired(units);
  return { ...rest, rates, p: p.twoSided };
}

async function meetingOn(kept: KeptSet, entrants: Two<Entrant>, work: Work) {
  const { judged, places } = await judgeAll(kept, entrants, work);
  if (places.length === 0) throw new TrapsealError('refused', `Every item of "${kept.manifest.title}" is withdrawn.`);
  const [first, second] = judged as Two<Judged>;
  // The test is exact only if the two scores of a unit could trade places, so both rest on as many repeats.
  const repeats = Math.min(first.tally.repeats, second.tally.repeats);
  const units = unitsOf(places).map((items) => ({
    first: timesHandled(first.tally, items, repeats) / repeats,
    second: timesHandled(second.tally, items, repeats) / repeats,
  }));
  const facts = {
    commit: kept.commit,
    title: kept.manifest.title,
    repeats,
    repeatsLeftOut: Math.abs(first.tally.repeats - second.tally.repeats),
    voids: sum(entrants, ({ results }) => sum(results.repeats.slice(0, repeats), ({ total }) => total.void)),
    inconclusive: entrants.filter((each) => !isScored(each)).map(({ label }) => label),
  };
  return { facts, units };
}

function counterpart(entrant: Entrant, other: KeptSet): Entrant {
  const found = sameDesign(entrant, entrantsOf(other.ledger));
  if (found) return found;
  const message = `"${entrant.run.started.design}" has not run on "${other.manifest.title}" with the same files.`;
  throw new TrapsealError('not-found', message, 'Submit it to that set under the same name, and run it.');
}

/** Two runs on one set, pooled with the same two designs' latest runs on `others`. A void is not handled. */
export async function compareDesigns(kept: KeptSet, references: Two<string>, others: KeptSet[], work: Work) {
  const entrants = entrantsOf(kept.ledger);
  const [first, second] = references.map((each) => findEntrant(kept.ledger, entrants, each)) as Two<Entrant>;
  if (first === second) throw new TrapsealError('usage', 'Both names are of one run.', 'Choose two different runs.');
  const meetings = [await meetingOn(kept, [first, second], work)];
  for (const other of others) {
    const both: Two<Entrant> = [counterpart(first, other), counterpart(second, other)];
    if (both[0] === both[1])
      throw new TrapsealError('usage', 'Two runs of one design cannot be told apart on another set.');
    meetings.push(await meetingOn(other, both, work));
  }
  const pooled = compared(meetings.flatMap(({ units }) => units));
  const better = pooled.difference.estimate > 0 ? first : second;
  return {
    first: first.label,
    second: second.label,
    ...pooled,
    alpha: ALPHA,
    /** Given where the exact test rejects that the two are as good. */
    better: pooled.p <= ALPHA ? better.label : undefined,
    sets: meetings.map(({ facts, units }) => ({ ...facts, ...(others.length > 0 ? compared(units) : pooled) })),
  };
}
export type Comparison = Awaited<ReturnType<typeof compareDesigns>>;
