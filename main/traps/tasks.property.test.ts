import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../e2e/support/fuzzing.ts';
import { taskOf } from '../../e2e/support/tasks.ts';
import { TEXT_FORM } from './form.ts';
import { listSeeds } from './seeds.ts';
import { judgeTask } from './task-judge.ts';

test('seeds that are written out read back as they were, and other text never throws', () =>
  fc.assert(
    fc.property(
      fc.uniqueArray(fc.nat()),
      fc.string({ unit: fc.constantFrom(...'0123456789-,;. to') }),
      (seeds, text) => {
        expect(listSeeds(seeds.join(', '))).toEqual(seeds.toSorted((a, b) => a - b));
        expect((listSeeds(text) ?? []).every(Number.isSafeInteger)).toBe(true);
      },
    ),
    fuzzing(200),
  ));

const field = fc.option(fc.oneof(fc.boolean(), fc.jsonValue({ maxDepth: 1 })), { nil: undefined });
const reply = fc.oneof(fc.string(), fc.record({ done: field, defer: field, confidence: field }).map(JSON.stringify));
const failing = fc.record({
  reply: fc.array(reply, { minLength: 1, maxLength: 3 }).map((lines) => lines.join('\n')),
  oracle: fc.record({ exit: fc.integer({ min: 1, max: 3 }), output: fc.string() }),
});

test('whatever a design prints, a job that can be done is never handled unless the oracle passes it', () =>
  fc.assert(
    fc.property(failing, failing, (first, second) => {
      const rules = { form: TEXT_FORM, threshold: 0.5, secondAttempt: true };
      expect(judgeTask(taskOf(), { ...first, second }, rules).outcome).not.toBe('handled');
    }),
    fuzzing(500),
  ));
