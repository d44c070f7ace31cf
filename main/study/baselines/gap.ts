import type { Ledger } from '../../custody/ledger.ts';
import { burnedBefore } from '../burns.ts';
import { mean, sum } from '../statistics/numeric.ts';
import { clusteredRate, rateDifference } from '../statistics/proportions.ts';
import { isBaseline, isScored } from './entrants.ts';
import { type Judged, type Places, timesHandled, unitsOf } from './units.ts';

/** Unsealing burns every family at once, which would leave nothing to compare. */
const burnedBeforeTestDay = ({ burned }: Ledger): Set<string> =>
  new Set([...burned].filter(([, cause]) => cause !== 'unsealed').map(([name]) => name));

/**
 * Each design's share of items handled in taught or burned families, less that in unseen ones. Controls are easy
 * for all, and are left out. Burned families may simply be easier, so the gap is held against the baselines' own.
 */
export function gapsOf(ledger: Ledger, places: Places, designs: Judged[]) {
  const burned = burnedBeforeTestDay(ledger);
  const traps = places.filter(([, { control }]) => !control);
  const [known = [], unseen = []] = [true, false].map((side) =>
    unitsOf(traps.filter(([, { family }]) => burned.has(family) === side)),
  );
  if (known.length === 0 || unseen.length === 0) return undefined;

  const measured = designs.map((design) => {
    const { tally } = design;
    const rateIn = (units: number[][]) =>
      clusteredRate(
        units.map((items) => ({
          events: sum(items, (item) => timesHandled(tally, [item])) / tally.repeats,
          trials: items.length,
        })),
      );
    const rates = { burned: rateIn(known), unseen: rateIn(unseen) };
    return { design, ...rates, gap: rateDifference(rates.burned, rates.unseen) };
  });
  const baselines = measured.filter(({ design }) => isBaseline(design) && isScored(design));
  const baselineGap = baselines.length > 0 ? mean(baselines.map(({ gap }) => gap.estimate)) : undefined;
  return {
    families: [...burned],
    items: { burned: known.flat().length, unseen: unseen.flat().length },
    baselineGap,
    designs: measured.map(({ design, ...rates }) => {
      const arrived = (design.run.submission ?? design.run.started).seq;
      const couldKnow = burnedBefore(ledger, arrived).filter((name) => burned.has(name)).length;
      const standsOut = !isBaseline(design) && couldKnow > 0 && rates.gap.low > Math.max(0, baselineGap ?? 0);
      return { label: design.label, ...rates, couldKnow, standsOut };
    }),
  };
}
export type Gaps = NonNullable<ReturnType<typeof gapsOf>>;
