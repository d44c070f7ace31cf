import { isRecord } from '../../base/json.ts';
import { count } from '../../base/text.ts';
import { foldCase, normalise } from '../answer.ts';
import { holdsName } from '../hints.ts';
import { DEFAULT_FAMILY, type DecisionItem } from '../item.ts';
import { textsOf } from '../parts.ts';
import { Check, findingsOf, type ItemLead, type Rule, type Seen } from './finding.ts';
import type { Reading, TargetReader } from './targets.ts';

/** Shorter answers, and these, turn up in any text. */
const SHORTEST_HINT = 3;
const COMMON = new Set(['yes', 'true', 'false', 'none']);
/** With more choices than this, an input that names the right one is not listing them. */
const LISTABLE = 26;
/** A family is named for its answer when this share of its items have that answer. */
const NEARLY_ALL = 0.9;

/** An input that offers several answers, as a multiple-choice question does, hints at none. */
function hintIn({ item: { input }, folded }: Seen, { wanted }: Reading): string | undefined {
  return wanted.find(({ field, text }) => {
    if (text.length < SHORTEST_HINT || COMMON.has(text) || !holdsName(folded, text)) return false;
    if (isRecord(input) && holdsName(foldCase(textsOf(input.choices).join('\n')), text)) return false;
    if (field.type !== 'choice' || field.choices.length > LISTABLE) return true;
    return !field.choices.map(normalise).some((choice) => choice !== text && holdsName(folded, choice));
  })?.text;
}

const spaced = (text: string) => text.replace(/[\s_-]+/g, ' ');

interface Family {
  name: string;
  /** Its name as an answer, where the form reads that another way, as it does "yes". */
  answer?: string;
  items: number;
  answered: ItemLead[];
}

/** Places where an answer shows: in its own input, or as the name of its family. */
export function answerRule(read: TargetReader): Rule<DecisionItem> {
  const hinted = new Check(
    'warns',
    'hint',
    (n) => `${count(n, 'input hints at its', 'inputs hint at their')} answer.`,
    'A design could pass by repeating a word of the input.',
  );
  const message = (n: number) =>
    `${count(n, 'family is named for the answer to its', 'families are named for the answers to their')} items, and family names are public.`;
  const fix = 'Name families for what they test, or use one family.';
  const families = new Map<string, Family>();
  let items = 0;
  return {
    add(seen) {
      const { item, lead } = seen;
      const target = read(item.target);
      if (item.practice || !target) return;
      const hint = hintIn(seen, target);
      if (hint) hinted.fail(lead, `It holds "${hint}".`);
      items++;
      if (item.family === DEFAULT_FAMILY) return;
      const family = families.get(item.family) ?? {
        name: spaced(normalise(item.family)),
        answer: read(item.family)?.only,
        items: 0,
        answered: [],
      };
      if (family.items++ === 0) families.set(item.family, family);
      const names = (text = '') => text.length === family.name.length && spaced(text) === family.name;
      const isOnly = target.only !== undefined && target.only === family.answer;
      if (isOnly || target.wanted.some(({ text }) => names(text))) family.answered.push(lead);
    },
    finish() {
      const telling = [...families.values()].filter((family) => family.answered.length >= NEARLY_ALL * family.items);
      // One such family among many may be a coincidence. Most of the set is the answer key.
      const isKey = telling.reduce((sum, family) => sum + family.items, 0) > items / 2;
      const named = new Check(isKey ? 'blocks' : 'warns', 'family-is-answer', message, fix);
      for (const { answered } of telling) named.fail(answered);
      return findingsOf(named, hinted);
    },
  };
}
