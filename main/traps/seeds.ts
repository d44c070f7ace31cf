import type { Seeds } from './task.ts';

export const MOST_SEEDS = 10_000;

const RANGE = /^(\d{1,15})(?:\s*(?:-|–|\.\.|to)\s*(\d{1,15}))?$/;

/** Each seed once, in order. Gives `undefined` for what cannot be read, or is more than the limit. */
export function listSeeds(seeds: Seeds = []): number[] | undefined {
  const found = new Set<number>();
  const parts = [seeds].flat().flatMap((part) => String(part).split(/[,;]/));
  for (const part of parts.filter((text) => text.trim() !== '')) {
    const [, first, last = first] = RANGE.exec(part.trim()) ?? [];
    const span = Number(last) - Number(first);
    if (!(span >= 0 && span < MOST_SEEDS)) return undefined;
    for (let step = 0; step <= span; step++) found.add(Number(first) + step);
    if (found.size > MOST_SEEDS) return undefined;
  }
  return [...found].sort((a, b) => a - b);
}
