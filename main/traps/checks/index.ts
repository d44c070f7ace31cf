import type { DraftRecord } from '../draft.ts';
import type { Item } from '../item.ts';

export interface Finding {
  check: string;
  level: 'blocks' | 'warns';
  /** Safe to print anywhere: it quotes no item. */
  message: string;
  /** The items that it leads to. */
  items: { key: number; id: string }[];
}

/** Sees each item once, in order, so that sealing can check and hash in one pass. */
export interface Checker {
  add(key: number, item: Item): void;
  finish(): Finding[];
}

export function startChecks(_draft: DraftRecord): Checker {
  const lacking: Finding['items'] = [];
  return {
    add(key, { id, input }) {
      if (input === undefined || input === '') lacking.push({ key, id });
    },
    finish: () =>
      lacking.length === 0
        ? []
        : [{ check: 'missing-input', level: 'blocks', message: 'An item has no input.', items: lacking }],
  };
}
