import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../e2e/support/fuzzing.ts';
import { Search, Sieve } from './search.ts';

const text = fc.string({ unit: fc.constantFrom(...'abAB éÉßσςΣёЁıİ.語😀', 'e\u0301'), maxLength: 40 });
const respellings = [(word) => word, (word) => word.toUpperCase(), (word) => word.toLowerCase().normalize('NFD')];

test('a sieve lets through every text that a search matches', () => {
  fc.assert(
    fc.property(text, fc.nat(20), fc.nat(9), fc.constantFrom(...respellings), (whole, from, length, respell) => {
      const search = new Search(respell([...whole].slice(from, from + length).join('')));
      const sieve = new Sieve(2, 1000);
      sieve.add('another');
      sieve.add(whole);
      if (search.matches(whole)) expect(sieve.mayMatch(1, search)).toBe(true);
    }),
    fuzzing(300),
  );
});

test('a sieve holds back a text that lacks the word, but not one that it has yet to see', () => {
  const sieve = new Sieve(3, 100);
  sieve.add('The printer jams');
  sieve.add('The screen flickers');
  expect([0, 1, 2].map((index) => sieve.mayMatch(index, new Search('PRINTER')))).toEqual([true, false, true]);
});

test.each(['q', 'zq', 'é', '한국'])('a sieve holds back most texts that lack %s', (word) => {
  const texts = Array.from({ length: 320 }, (_, n) => (n === 200 ? `Has ${word}` : `The printer jams on page ${n}`));
  const sieve = new Sieve(texts.length, 100);
  for (const each of texts) sieve.add(each);
  const passed = [...texts.keys()].filter((index) => sieve.mayMatch(index, new Search(word)));
  expect(passed).toContain(200);
  expect(passed.length).toBeLessThan(texts.length / 3);
});
