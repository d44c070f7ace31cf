import { diffWordsWithSpace } from 'diff';
import type { ReactNode } from 'react';

/** Past this, finding the changed words would slow the typing, and all of the text counts as changed. */
const DIFF_LIMITS = { maxEditLength: 300, timeout: 20 };

/** `text`, with a mark on each stretch that `other` lacks. */
export function marked(text: string, other: string): ReactNode {
  const changes = diffWordsWithSpace(other, text, DIFF_LIMITS) ?? [{ value: text, added: true, removed: false }];
  const runs: { text: string; changed: boolean }[] = [];
  const own = changes.filter(({ removed }) => !removed);
  for (const [at, { value, added }] of own.entries()) {
    const last = runs.at(-1);
    // A space between two changed words belongs to the change.
    const changed = added || (value === ' ' && last?.changed === true && own[at + 1]?.added === true);
    if (last?.changed === changed) last.text += value;
    else runs.push({ text: value, changed });
  }
  // biome-ignore lint/suspicious/noArrayIndexKey: a run has no identity but its place
  return runs.map((run, at) => (run.changed ? <mark key={at}>{run.text}</mark> : run.text));
}
