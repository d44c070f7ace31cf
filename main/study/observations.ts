import type { Counts } from '../custody/results.ts';
import { noCounts, Tally } from '../runs/tally.ts';
import type { Judgement } from '../traps/evidence.ts';
import type { Item } from '../traps/item.ts';
import type { Cell } from './layout.ts';

/** A judgement without the design's answer: a study holds many, and needs none of their text. */
export type Observation = Pick<
  Judgement,
  'outcome' | 'reason' | 'deferred' | 'cost' | 'traps' | 'checkpoints' | 'falseStop'
>;

export interface ObservedCell extends Cell {
  /** For each of the cell's attempts. One that has not been made is a hole. */
  seen: Observation[];
}

/** The judged attempts of one batch. */
export class Observations {
  readonly items: Item[];
  readonly cells: ObservedCell[];
  made = 0;
  voids = 0;
  /** As the designs reported it. */
  cost = 0;

  constructor(items: Item[], cells: Cell[]) {
    this.items = items;
    this.cells = cells.map((cell) => ({ ...cell, seen: new Array(cell.items.length) }));
  }

  /** Finished batches of one study as one, with each cell's attempts in a row. */
  static together(batches: Observations[]): Observations {
    const all = new Observations(batches[0]?.items ?? [], []);
    const key = ({ stratum, arm, submission }: Cell) => JSON.stringify([stratum.name, arm, submission]);
    for (const alike of Map.groupBy(
      batches.flatMap(({ cells }) => cells),
      key,
    ).values()) {
      const [items, seen] = [alike.flatMap((cell) => cell.items), alike.flatMap((cell) => cell.seen)];
      all.cells.push({ ...(alike[0] as Cell), items, seen });
    }
    return all;
  }

  itemAt({ items }: Cell, position: number): Item {
    return this.items[items[position] as number] as Item;
  }

  mark(cell: ObservedCell, position: number, judgement: Judgement): void {
    const { outcome, reason, deferred, cost, traps, checkpoints, falseStop } = judgement;
    cell.seen[position] = { outcome, reason, deferred, cost, traps, checkpoints, falseStop };
    this.made++;
    this.voids += Number(outcome === 'void');
    this.cost += cost ?? 0;
  }

  *attempts(cells = this.cells): Generator<{ cell: ObservedCell; position: number; item: Item; seen: Observation }> {
    for (const cell of cells) {
      for (const [position, seen] of cell.seen.entries()) {
        if (seen) yield { cell, position, item: this.itemAt(cell, position), seen };
      }
    }
  }

  /** The outcomes of the attempts that were made in these cells, and whether the controls make them inconclusive. */
  count(cells: ObservedCell[]): { total: Counts; inconclusive: boolean } {
    const tally = new Tally(
      Array.from(this.attempts(cells), ({ item }) => item),
      1,
    );
    let at = 0;
    for (const { seen } of this.attempts(cells)) tally.mark(at++, 0, seen);
    const { verdict, repeats } = tally.results([], { burned: [], withdrawn: [] });
    return { total: repeats[0]?.total ?? noCounts(), inconclusive: verdict === 'inconclusive' };
  }
}
