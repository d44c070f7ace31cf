import { sha256 } from '../../base/bytes.ts';
import { isRecord, type Json } from '../../base/json.ts';
import { count } from '../../base/text.ts';
import { foldCase } from '../answer.ts';
import { isUnwritten } from '../parts.ts';
import type { Settings } from '../settings.ts';
import { Check, findingsOf, Groups, type ItemLead, type Rule, type Seen } from './finding.ts';

/** The fewest letters that can be a quotation. */
const SHINGLE = 12;
/** A part of an input is a quotation by itself from this many letters. */
const LONG_PART = 40;

/** Letters and digits only, so that a quotation is found however it was wrapped or marked up. */
const letters = (text: string): string => foldCase(text).replace(/[^\p{L}\p{N}]+/gu, '');

/** "yes" or "authentication" can stand in a brief by chance. */
const isTelling = (text: string): boolean => {
  const found = letters(text);
  return Buffer.byteLength(found) >= 18 || (found.length >= SHINGLE && /\S[\s-]+\S/.test(text));
};

/** A form's choices are left out: they are answers, and an input may well repeat one. */
function publicText({ title, brief, confounds, form }: Settings): string {
  const fields = form.flatMap(({ name, description = '' }) => [name, description]);
  return [title, brief, ...confounds, ...fields].map(letters).join(' ');
}

/** Tells whether a text stands in `page`. Its two ends rule out nearly every text, whatever the page's length. */
function quotationFinder(page: string): (text: string) => boolean {
  const shingles = new Set<string>();
  for (let at = 0; at + SHINGLE <= page.length; at++) shingles.add(page.slice(at, at + SHINGLE));
  const mayStand = (end: string) => end.length < SHINGLE || shingles.has(end.slice(0, SHINGLE));
  return (text) =>
    mayStand(letters(text.slice(0, 2 * SHINGLE))) &&
    mayStand(letters(text.slice(-2 * SHINGLE))) &&
    page.includes(letters(text));
}

/** 52 bits of a hash, since a number takes a fifth of the room. */
const fingerprint = (folded: string): number => Number.parseInt(sha256(folded.trim()).slice(0, 13), 16);

function spell(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(spell).join('\0')}]`;
  if (!isRecord(value)) return String(value ?? '').trim();
  const parts = Object.keys(value)
    .sort()
    .map((name) => [name, spell(value[name])]);
  return `{${parts.flatMap((part) => (part[1] ? part : [])).join('\0')}}`;
}

/** The same for inputs that differ only in letter case, outer white space, empty parts or the order of parts. */
const inputFingerprint = ({ item: { input }, folded }: Seen): number =>
  fingerprint(typeof input === 'object' ? foldCase(spell(input)) : folded);

/** Sealed inputs that the manifest would publish, and inputs that are there twice. */
export function exposureRule(settings: Settings): Rule {
  const practised = new Check(
    'blocks',
    'practice-overlap',
    (n) => `${count(n, 'sealed input is', 'sealed inputs are')} also among the practice items, which are public.`,
    'Remove or rewrite one of the two.',
  );
  const quoted = new Check(
    'blocks',
    'quoted-in-public',
    (n) => `${count(n, 'sealed input is', 'sealed inputs are')} quoted in a public field.`,
    'Take the quotation out, or make the item a practice item.',
  );
  const twice = new Check(
    'warns',
    'duplicate-input',
    (n) => `${count(n, 'input occurs', 'inputs occur')} more than once.`,
    'Each copy counts as an item of its own. Remove those that you did not mean.',
  );
  const isQuoted = quotationFinder(publicText(settings));
  const [sealed, practice, quotedParts] = [new Groups<number>(), new Groups<number>(), new Groups(3)];
  const quotations = new Map<number, [ItemLead, string]>();
  const pairOf = new Map<ItemLead, string>();
  const families = new Set<string>();
  const practiceLines = new Set<number>();
  let items = 0;

  const quote = (leads: ItemLead[] | undefined, where: string) => {
    for (const lead of leads ?? []) quotations.set(lead.key, [lead, `It is quoted in ${where}.`]);
  };
  const WHOLE_SET = 'the title, the brief, the answer form or a confound';

  function addPractice(seen: Seen): void {
    practice.add(inputFingerprint(seen), seen.lead);
    const pieces = [...seen.texts, seen.item.why ?? ''].flatMap((text) => [
      ...new Set([text, ...text.split(/[\n"“”]/)]),
    ]);
    for (const piece of pieces) if (isTelling(piece.slice(0, 100))) practiceLines.add(fingerprint(foldCase(piece)));
  }

  return {
    add(seen) {
      const { item, lead, texts } = seen;
      if (isUnwritten(item.input)) return;
      if (item.practice) return addPractice(seen);
      items++;
      families.add(item.family);
      // Tasks with one prompt differ in their files, so only decisions can be duplicates.
      if (item.kind !== 'task') sealed.add(inputFingerprint(seen), lead);
      if (item.pair !== undefined) pairOf.set(lead, item.pair);
      const found = texts.filter((text) => text.length >= SHINGLE / 2 && isQuoted(text) && isTelling(text));
      if (found.length === 0) return;
      if (found.length === texts.length) return quote([lead], WHOLE_SET);
      const isAllThatTells = texts.every((text) => found.includes(text) || !isTelling(text));
      for (const text of new Set(found))
        if (isAllThatTells || letters(text).length >= LONG_PART) quotedParts.add(text, lead);
    },
    finish() {
      // A part that more than a pair have in common, or the whole set, is a standing instruction and gives no item away.
      for (const leads of quotedParts.sized((size) => size === 1 || (size === 2 && items > 2))) quote(leads, WHOLE_SET);
      for (const print of practiceLines) if (!practice.get(print)) quote(sealed.get(print), 'a practice item');
      const named = [...families].map((name) => ({ name, leads: sealed.get(fingerprint(foldCase(name))) }));
      const mostAreInputs = named.filter(({ leads }) => leads).length > Math.max(1, families.size / 2);
      for (const { name, leads } of named)
        if (leads && (mostAreInputs || isTelling(name))) quote(leads, 'the name of a family');
      for (const [lead, detail] of quotations.values()) quoted.fail(lead, detail);

      for (const print of practice.names) {
        const same = sealed.get(print);
        if (same) practised.fail([...same, ...(practice.get(print) ?? [])]);
      }
      // Two halves may differ in letter case alone, and the checks on pairs speak of those that do not differ.
      const isPair = ([one, other, third]: ItemLead[]) =>
        one && other && !third && pairOf.has(one) && pairOf.get(one) === pairOf.get(other);
      for (const leads of sealed.sized((size) => size > 1)) if (!isPair(leads)) twice.fail(leads);
      return findingsOf(practised, quoted, twice);
    },
  };
}
