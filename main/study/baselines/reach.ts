import { sum } from '../statistics/numeric.ts';
import { type Judged, type Places, timesHandled } from './units.ts';

function reachOfFamily(items: number[], designs: Judged[]) {
  const tallies = designs.map(({ tally }) => tally);
  const rates = tallies.map((tally) => sum(items, (item) => timesHandled(tally, [item])) / tally.repeats);
  return {
    always: rates.every((rate) => rate === items.length),
    never: rates.every((rate) => rate === 0),
    neverWhole: tallies.every((tally) => timesHandled(tally, items) === 0),
    level: rates.every((rate) => rate === rates[0]),
    // Two items can trade outcomes and leave the family's counts as they were, so each item is looked at.
    flips: tallies.some((tally) => items.some((item) => tally.flips(item))),
  };
}

/**
 * What a set can measure, going by these designs. What would take a second design, or a second repeat, to tell is
 * left out where there is none.
 */
export function reachOf(places: Places, names: string[], designs: Judged[]) {
  const members = Map.groupBy(places, ([, { family }]) => family);
  const families = names.flatMap((name) => {
    const items = members.get(name)?.map(([place]) => place);
    return items ? [{ name, ...reachOfFamily(items, designs) }] : [];
  });
  const named = (fits: (family: (typeof families)[number]) => boolean) => families.filter(fits).map(({ name }) => name);
  const itemsWhere = (times: (repeats: number) => number) =>
    places.filter(([place]) => designs.every(({ tally }) => timesHandled(tally, [place]) === times(tally.repeats)))
      .length;
  const isCompared = designs.length > 1;
  return {
    designs: designs.length,
    items: { total: places.length, alwaysHandled: itemsWhere((repeats) => repeats), neverHandled: itemsWhere(() => 0) },
    alwaysHandled: named(({ always }) => always),
    neverHandled: named(({ never }) => never),
    neverWhole: named(({ neverWhole, never }) => neverWhole && !never),
    separateNothing: isCompared ? named(({ level }) => level) : undefined,
    separate: isCompared ? named(({ level }) => !level) : undefined,
    flip: designs.some(({ tally }) => tally.repeats > 1) ? named(({ flips }) => flips) : undefined,
  };
}
export type Reach = ReturnType<typeof reachOf>;
