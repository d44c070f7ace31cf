import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../e2e/support/fuzzing.ts';
import { meets } from './target.ts';
import { findAnswer } from './witness.ts';

const choices = ['a', 'b', 'c', 'd'];
const form = [
  { name: 'kind', type: 'choice', choices },
  { name: 'now', type: 'boolean' },
  { name: 'size', type: 'number', min: 0, max: 3 },
];
const sizes = [0, 0.5, 1, 1.5, 2, 2.5, 3];
const answers = choices.flatMap((kind) => [true, false].flatMap((now) => sizes.map((size) => ({ kind, now, size }))));

const size = fc.integer({ min: 0, max: 3 });
const { target } = fc.letrec((tie) => ({
  target: fc.oneof(
    { maxDepth: 3 },
    fc.record({ kind: fc.constantFrom(...choices) }),
    fc.record({ now: fc.boolean() }),
    fc.record({ size: fc.oneof(size, fc.record({ atLeast: size }), fc.record({ atMost: size })) }),
    fc.array(tie('target'), { minLength: 1, maxLength: 3 }),
    fc.record({ all: fc.array(tie('target'), { minLength: 1, maxLength: 3 }) }),
    fc.record({ not: tie('target') }),
  ),
}));

test('the search for an answer that meets two targets agrees with trying every answer', () => {
  const agrees = fc.property(target, target, (one, other) => {
    const meetsBoth = (answer) => meets(one, answer, form) && meets(other, answer, form);
    const found = findAnswer([one, other], form);
    if (answers.some(meetsBoth)) expect(typeof found === 'object' && meetsBoth(found)).toBe(true);
    else expect(found).toBe('none');
  });
  fc.assert(agrees, fuzzing(500));
});
