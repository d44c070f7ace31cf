// Finding items by their words, in drafts and in opened sets.
import type { Item } from './item.ts';
import { textsOf } from './parts.ts';

/** What a search looks through besides the input. */
export const labelsOf = ({ id, family, pair, cell, why, target }: Item): string[] =>
  textsOf([id, family, pair ?? '', cell ?? '', why ?? '', target ?? '']);

/** A run of up to three characters is one number. Those that share their low bits are not told apart. */
const CHARACTER_BITS = 11;
const LAST_ONE = 2 ** CHARACTER_BITS - 1;
const LAST_TWO = 2 ** (2 * CHARACTER_BITS) - 1;
const LAST_THREE = -1;
const extend = (run: number, upper: string, at: number) => (run << CHARACTER_BITS) | (upper.charCodeAt(at) & LAST_ONE);

/** What a text with this spelling in it must have: each three characters in a row or, if it is shorter, all of it. */
function runsOf(spelling: string) {
  const upper = spelling.toUpperCase();
  const runs: number[] = [];
  for (let at = 0; at < upper.length; at++) runs.push(extend(runs.at(-1) ?? 0, upper, at));
  return upper.length < 3 ? { isShort: true, runs: runs.slice(-1) } : { isShort: false, runs: runs.slice(2) };
}

/** Words that must all be there, in any case, and in either of the ways that Unicode has of spelling each. */
export class Search {
  readonly text: string;
  readonly patterns: RegExp[] = [];
  /** For each word, its spellings. */
  readonly words: ReturnType<typeof runsOf>[][] = [];

  constructor(text = '') {
    this.text = text;
    for (const word of text.match(/\S+/g) ?? []) {
      const spellings = [...new Set([word.normalize('NFC'), word.normalize('NFD')])];
      const literals = spellings.map((each) => each.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
      this.patterns.push(new RegExp(literals.join('|'), 'i'));
      this.words.push(spellings.map(runsOf));
    }
  }

  get isEmpty(): boolean {
    return this.patterns.length === 0;
  }

  matches(text: string): boolean {
    return this.patterns.every((pattern) => pattern.test(text));
  }
}

/** The hash differs by filter, so that a word which is mistaken for a common one is not so in all of them. */
const multiplierOf = (filter: number) => (Math.imul(filter, 0x3c6ef372) + 0x9e3779b1) | 0;

/** Equal Bloom filters, with one hash each. */
class Filters {
  readonly #power: number;
  readonly #bits: Int32Array;

  constructor(filters: number, bitsEach: number) {
    this.#power = Math.min(20, Math.round(Math.log2(Math.max(64, bitsEach))));
    this.#bits = new Int32Array(filters << (this.#power - 5));
  }

  /** Adds each run of a text, cut to its `last` bits. */
  add(filter: number, upper: string, last: number): void {
    const bits = this.#bits;
    const [multiplier, shift, start] = [multiplierOf(filter), 32 - this.#power, filter << (this.#power - 5)];
    for (let at = 0, run = 0; at < upper.length; at++) {
      run = extend(run, upper, at) & last;
      const place = Math.imul(run, multiplier) >>> shift;
      bits[start + (place >> 5)] = (bits[start + (place >> 5)] as number) | (1 << place);
    }
  }

  has(filter: number, run: number): boolean {
    const place = Math.imul(run, multiplierOf(filter)) >>> (32 - this.#power);
    return ((this.#bits[(filter << (this.#power - 5)) + (place >> 5)] as number) & (1 << place)) !== 0;
  }
}

/** Texts have much the same short runs, so this many share a filter of them. */
const GROUP = 16;

/** Knows which runs of characters each text has, which spares reading nearly all the texts that lack a word. */
export class Sieve {
  readonly #long: Filters;
  readonly #short: Filters;
  #added = 0;

  constructor(texts: number, meanLength: number) {
    this.#long = new Filters(texts, 2 * meanLength);
    this.#short = new Filters(Math.ceil(texts / GROUP), 8 * meanLength);
  }

  /** Texts are added in their order. */
  add(text: string): void {
    const index = this.#added++;
    const [upper, group] = [text.toUpperCase(), Math.floor(index / GROUP)];
    this.#long.add(index, upper, LAST_THREE);
    this.#short.add(group, upper, LAST_TWO);
    this.#short.add(group, upper, LAST_ONE);
  }

  /** A text that has not been added yet may match anything. */
  mayMatch(index: number, { words }: Search): boolean {
    if (index >= this.#added) return true;
    return words.every((spellings) =>
      spellings.some(({ isShort, runs }) =>
        runs.every((run) => (isShort ? this.#short.has(Math.floor(index / GROUP), run) : this.#long.has(index, run))),
      ),
    );
  }
}
