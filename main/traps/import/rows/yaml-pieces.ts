import { LIST_KEYS } from './row.ts';

const QUIET_LINES = String.raw`(?:[ \t\r]*(?:#[^\n]*)?\n)*`;
const AT_THE_TOP = String.raw`^${QUIET_LINES}(?:---[ \r]*\n)?`;
const UNDER_A_KEY = String.raw`(?:^|\n)(?:${LIST_KEYS.join('|')}):[ \r]*(?:#[^\n]*)?\n`;
const FIRST_ENTRY = new RegExp(String.raw`(?:${AT_THE_TOP}|${UNDER_A_KEY})${QUIET_LINES}(?=( *)-\s)`, 'i');
/** What stands above the list is parsed again with each piece of it. */
const LONGEST_HEAD = 200_000;

/**
 * Where a document's list of rows starts, and where the last entry that `text` reaches does. In a block list, no
 * line of an entry but its first is indented as little as its dash, so the text before any entry is a whole document.
 */
export function entrySpan(text: string): { first: number; last: number } | undefined {
  const found = FIRST_ENTRY.exec(text.slice(0, LONGEST_HEAD));
  if (!found) return undefined;
  const [above, indent = ''] = found;
  const first = found.index + above.length;
  let last = first;
  const outerLine = new RegExp(String.raw`\n( {0,${indent.length}})([^\s#])(?=([\s\S]?))`, 'g');
  outerLine.lastIndex = first;
  for (const { 1: spaces, 2: mark, 3: after = '', index } of text.matchAll(outerLine)) {
    if (spaces !== indent || mark !== '-' || !/\s/.test(after)) break;
    last = index + 1;
  }
  return last > first ? { first, last } : undefined;
}
