import type { Item } from '../item.ts';

export interface ItemLead {
  key: number;
  id: string;
  /** What is wrong with this item. It may quote sealed text, so it is shown only to a sealer who asks. */
  detail?: string;
}

export interface Finding {
  check: string;
  level: 'blocks' | 'warns';
  /** Safe to print anywhere: it quotes no item. */
  message: string;
  /** How to put it right. */
  hint?: string;
  /** As an item's `detail`, for a finding about the whole set. */
  detail?: string;
  /** The items that it leads to. */
  items: ItemLead[];
}

/** Sees each item once, in order, so that sealing can check and hash in one pass. */
export interface Checker<I extends Item = Item> {
  add(key: number, item: I): void;
  finish(): Finding[];
}

/** An item, with what several checks need of it worked out once. */
export interface Seen<I extends Item = Item> {
  item: I;
  lead: ItemLead;
  /** The pieces of text in its input. */
  texts: string[];
  /** Those pieces as one text, in lower case. */
  folded: string;
}

/** A few checks that share what they remember. */
export interface Rule<I extends Item = Item> {
  add(seen: Seen<I>): void;
  finish(): (Finding | undefined)[];
}

/** Gathers the items that fail one check into one finding. */
export class Check {
  readonly #about: Pick<Finding, 'check' | 'level' | 'hint'>;
  readonly #message: (faults: number) => string;
  readonly #items: ItemLead[] = [];
  #faults = 0;

  constructor(level: Finding['level'], check: string, message: (faults: number) => string, hint: string) {
    this.#about = { check, level, hint };
    this.#message = message;
  }

  /** One fault, which may involve several items, as a pair does. */
  fail(leads: ItemLead | ItemLead[], detail?: string): void {
    this.#faults++;
    for (const lead of Array.isArray(leads) ? leads : [leads]) this.#items.push(detail ? { ...lead, detail } : lead);
  }

  get finding(): Finding | undefined {
    return this.#faults === 0
      ? undefined
      : { ...this.#about, message: this.#message(this.#faults), items: this.#items };
  }
}

export const findingsOf = (...checks: Check[]): (Finding | undefined)[] => checks.map(({ finding }) => finding);

/** Items by a name that they share, at most `most` of each. Most are alone, and those cost no list. */
export class Groups<Name = string> {
  readonly #all = new Map<Name, ItemLead | ItemLead[]>();
  readonly #most: number;

  constructor(most = Number.POSITIVE_INFINITY) {
    this.#most = most;
  }

  add(name: Name, lead: ItemLead): void {
    const held = this.#all.get(name);
    if (!held) this.#all.set(name, lead);
    else if (!Array.isArray(held)) this.#all.set(name, [held, lead]);
    else if (held.length < this.#most) held.push(lead);
  }

  get(name: Name): ItemLead[] | undefined {
    const held = this.#all.get(name);
    return held && [held].flat();
  }

  get names(): Name[] {
    return [...this.#all.keys()];
  }

  /** The groups whose number of items passes `test`. */
  sized(test: (size: number) => boolean): ItemLead[][] {
    const found: ItemLead[][] = [];
    for (const held of this.#all.values()) if (test(Array.isArray(held) ? held.length : 1)) found.push([held].flat());
    return found;
  }
}
