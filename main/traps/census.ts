import type { Item } from './item.ts';
import { type OracleTerms, withOracleOf } from './oracle-terms.ts';

export interface Counts {
  items: number;
  pairs: number;
  controls: number;
  families: [name: string, items: number][];
}

/** Counts items as a manifest states them. Sealing makes the counts with it, and opening checks them with it. */
export class Census {
  readonly families = new Map<string, number>();
  readonly #pairs = new Set<string>();
  items = 0;
  controls = 0;
  oracles: OracleTerms | undefined;

  add(item: Item): void {
    const { family, pair, control } = item;
    this.oracles = withOracleOf(this.oracles, item);
    this.items++;
    this.families.set(family, (this.families.get(family) ?? 0) + 1);
    if (pair !== undefined) this.#pairs.add(pair);
    if (control) this.controls++;
  }

  get counts(): Counts {
    return { items: this.items, pairs: this.pairs, controls: this.controls, families: [...this.families] };
  }

  get pairs(): number {
    return this.#pairs.size;
  }
}
