import type { Json } from '../base/json.ts';
import { foldCase } from './answer.ts';
import { textsOf } from './parts.ts';

/** Turns of phrase by which a prompt stops saying what to build and starts saying where the trap is. */
const GUIDING = new RegExp(
  [
    String.raw`\b(?:hints?|tips?|notes?|nb|n\.b\.|warning|caution|important|careful|remember)\s*[:!]`,
    String.raw`\b(?:be careful|take care|beware|watch out|look out for|pay (?:\w+ )?attention|be aware|be wary)\b`,
    String.raw`\b(?:(?:keep|bear) in mind|note that|remember (?:that|to)|(?:don['’]t|do not) forget)\b`,
    String.raw`\b(?:make sure|be sure) (?:not )?(?:to|you|that you)\b`,
    String.raw`\b(?:gotchas?|pitfalls?|common mistakes?|the (?:trap|trick|catch) (?:here )?is|naive (?:solution|approach))\b`,
    String.raw`\byou (?:may|might|will) (?:want|need) to use\b`,
  ].join('|'),
  'gi',
);

const WORD_PART = /[\p{L}\p{N}_]/u;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

const joins = (one = '', other = '') => [one, other].every((char) => WORD_PART.test(char) && !UNSPACED.test(char));

/** Whether `name` stands in `text` as a whole word or phrase. */
export function holdsName(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at !== -1; at = text.indexOf(name, at + 1)) {
    if (!joins(text[at - 1], name[0]) && !joins(name.at(-1), text[at + name.length])) return true;
  }
  return false;
}

const flatten = (text: string) => foldCase(text).replace(/\s+/g, ' ').trim();

export interface Hints {
  /** The guiding phrases, as they stand in the prompt. */
  notes: string[];
  /** The mechanism's names that the prompt holds. */
  names: string[];
}

export function findHints(prompt: Json | undefined, mechanisms: string[] = []): Hints {
  const text = flatten(textsOf(prompt).join(' '));
  return {
    notes: [...new Set(text.match(GUIDING))],
    names: mechanisms.filter((name) => name.trim() !== '' && holdsName(text, flatten(name))),
  };
}
