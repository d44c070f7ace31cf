import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../e2e/support/fuzzing.ts';
import { parseDate } from './dates.ts';
import { TrapsealError } from './errors.ts';

test.each([
  '2030-03-25',
  '2030/3/25',
  ' 25 March 2030 ',
  'Mar 25, 2030',
  'march 25th 2030',
  '25.03.2030',
  '3/25/2030',
  '25-Mar-2030',
])('%s is the start of that day, locally', (text) => expect(parseDate(text)).toBe(new Date(2030, 2, 25).toISOString()));

test.each(['2030-03-25T09:30Z', '2030-03-25 10:30 +01:00', '25 March 2030, 9:30 UTC', '2030-03-25T09:30:00.000Z'])(
  '%s is an instant',
  (text) => expect(parseDate(text)).toBe('2030-03-25T09:30:00.000Z'),
);

test.each([
  ['03/04/2030', 'either number could be the month'],
  ['2030-02-30', 'not a date'],
  ['March 2030', 'not a date'],
  ['2030-03-25 25:00', 'not a date'],
  ['soon', 'not a date'],
])('%s is refused', (text, words) => expect(() => parseDate(text)).toThrow(words));

test('any text is a date or an error of ours', () => {
  const texts = fc.string({ unit: fc.constantFrom('2030', '1', '13', '-', '/', ' ', ':', 'T', 'Z', 'May', '+') });
  const property = fc.property(texts, (text) => {
    try {
      return /^\d{4}-.*Z$/.test(parseDate(text));
    } catch (error) {
      return error instanceof TrapsealError;
    }
  });
  fc.assert(property, fuzzing(200));
});
