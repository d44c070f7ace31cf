import { expect, test } from 'vitest';
import { toConditions, toTarget } from './conditions.ts';

const one = [{ name: 'answer', type: 'text' }];
const three = [
  { name: 'kind', type: 'choice', choices: ['bug', 'security'] },
  { name: 'now', type: 'boolean' },
  { name: 'size', type: 'number', min: 0, max: 3 },
];

test.each([
  [undefined, one],
  ['007', one],
  [['a', 'b'], one],
  [{ contains: '1.10' }, one],
  [{ not: ['a', 'b'] }, one],
  [{ atLeast: 1, atMost: 2.5 }, one],
  [undefined, three],
  [{ kind: ['bug', 'security'], now: false, size: 0 }, three],
  [{ size: { atMost: 0 } }, three],
])('%j comes back from the fields as it went in', (target, form) => {
  expect(toTarget(toConditions(target, form), form)).toEqual(target);
});

test.each([
  [{ all: [{ contains: 'a' }, { contains: 'b' }] }, one],
  [{ contains: 'a', not: 'b' }, one],
  [['a', { contains: 'b' }], one],
  [{ not: { contains: 'a' } }, one],
  ['bug', three],
  [{ kind: 'bug', colour: 'red' }, three],
  [[{ kind: 'bug' }, { now: true }], three],
])('%j is not shown as fields, which would lose some of it', (target, form) => {
  expect(toConditions(target, form)).toBeUndefined();
});
