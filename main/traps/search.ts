// Finding items by their words, in drafts and in opened sets.
import type { Item } from './item.ts';
import { textsOf } from './parts.ts';

/** What a search looks through besides the input. */
export const labelsOf = ({ id, family, pair, cell, why, target }: Item): string[] =>
  textsOf([id, family, pair ?? '', cell ?? '', why ?? '', target ?? '']);

/** Gives a hash of each three characters in a row, whatever their case. */
function eachTrigram(text: string, visit: (hash: number) => void): void {
  const upper = text.toUpperCase();
  for (let at = 0, recent = 0; at < upper.length; at++) {
    recent = (recent << 11) | (upper.charCodeAt(at) & 0x7ff);
    if (at >= 2) visit(Math.imul(recent, 0x9e3779b1) >>> 12);
  }
}

function trigramsOf(text: string): number[] {
  const hashes: number[] = [];
  eachTrigram(text, (hash) => hashes.push(hash));
  return hashes;
}

/** Words that must all be there, in any case, and in either of the ways that Unicode has of spelling each. */
export class Search {
  readonly text: string;
  readonly patterns: RegExp[] = [];
  /** Every text that matches has all of these. */
  readonly trigrams: number[] = [];

  constructor(text = '') {
    this.text = text;
    for (const word of text.match(/\S+/g) ?? []) {
      const [composed, decomposed] = [word.normalize('NFC'), word.normalize('NFD')];
      const literals = [...new Set([composed, decomposed])].map((each) => each.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
      this.patterns.push(new RegExp(literals.join('|'), 'i'));
      const other = new Set(trigramsOf(decomposed));
      this.trigrams.push(...trigramsOf(composed).filter((hash) => other.has(hash)));
    }
  }

  get isEmpty(): boolean {
    return this.patterns.length === 0;
  }

  matches(text: string): boolean {
    return this.patterns.every((pattern) => pattern.test(text));
  }
}

const BITS_A_CHARACTER = 2;
const MOST_BITS = 2 ** 20;

/** A Bloom filter of each text's trigrams, which spares reading nearly all the texts that lack a word. */
export class Sieve {
  readonly #bitsEach: number;
  readonly #bits: Uint8Array;
  #added = 0;

  constructor(texts: number, meanLength: number) {
    this.#bitsEach = Math.min(MOST_BITS, 2 ** Math.round(Math.log2(Math.max(64, meanLength * BITS_A_CHARACTER))));
    this.#bits = new Uint8Array((texts * this.#bitsEach) / 8);
  }

  /** Texts are added in their order. */
  add(text: string): void {
    const [bits, mask, start] = [this.#bits, this.#bitsEach - 1, (this.#added++ * this.#bitsEach) / 8];
    eachTrigram(text, (hash) => {
      const at = start + ((hash & mask) >> 3);
      bits[at] = (bits[at] as number) | (1 << (hash & 7));
    });
  }

  /** A text that has not been added yet may match anything. */
  mayMatch(index: number, { trigrams }: Search): boolean {
    if (index >= this.#added) return true;
    const [bits, mask, start] = [this.#bits, this.#bitsEach - 1, (index * this.#bitsEach) / 8];
    return trigrams.every((hash) => (bits[start + ((hash & mask) >> 3)] as number) & (1 << (hash & 7)));
  }
}
