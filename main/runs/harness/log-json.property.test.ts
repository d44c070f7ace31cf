import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../../e2e/support/fuzzing.ts';
import { objectsAt, parseSample } from './log-json.ts';

const settings = fuzzing(200);

async function samplesIn(text, size) {
  const chunks = Array.from({ length: Math.ceil(text.length / size) }, (_, at) =>
    text.slice(at * size, (at + 1) * size),
  );
  return (await Array.fromAsync(objectsAt(chunks, ['results.results'], new Set()))).map(parseSample);
}

const value = fc.oneof(fc.jsonValue(), fc.constantFrom('\\', '"', '}', 'NaN', { results: { results: [{}] } }));
const samples = fc.array(fc.dictionary(fc.string(), value));
const logOf = (results, other, indent) =>
  JSON.stringify({ other, results: { other, results, after: other } }, null, indent);

test('the samples are those that a whole parse finds, however the log is cut into chunks', () =>
  fc.assert(
    fc.asyncProperty(
      samples,
      value,
      fc.nat(2),
      fc.integer({ min: 1, max: 50 }),
      async (results, other, indent, size) => {
        const text = logOf(results, other, indent);
        expect(await samplesIn(text, size)).toEqual(JSON.parse(text).results.results);
      },
    ),
    settings,
  ));

test('a log that ends early never passes for a whole one', () =>
  fc.assert(
    fc.asyncProperty(samples, value, fc.nat(), async (results, other, cut) => {
      const text = logOf(results, other);
      const found = await samplesIn(text.slice(0, cut % text.length), 7).catch((error) => error.code);
      expect([[], 'bad-input']).toContainEqual(found);
    }),
    settings,
  ));
