import { expect, test } from 'vitest';
import { TEXT_FORM } from './form.ts';
import { describeTarget, meets } from './target.ts';

test.each([
  ['caf\u00e9', ['CAF\u00c9', ' cafe\u0301. '], ['cafe', 'caf\u00e9..', 'caf\u00e9!']],
  ['007', ['007'], ['7']],
  [['bug', 'regression'], ['Bug', 'regression'], ['bug regression']],
  [{ atLeast: 2 }, ['2', '2.5', '3.'], ['1.99', 'two', '', 'Infinity', '0x10']],
  [{ atMost: 0 }, ['0', '-1.5.'], ['0.1', ' ']],
  [{ atLeast: 1, atMost: 2 }, ['1', '2'], ['0', '3']],
  [{ contains: 'Refund' }, ['no REFUNDS here'], ['re fund']],
  [{ matches: '^a\\d+$' }, ['A12'], ['a12b']],
  [{ matches: '(' }, [], ['(']],
  [{ exactly: 'Paris' }, [' Paris '], ['paris', 'Paris.']],
  [{ not: 'bug' }, ['question'], ['Bug.']],
  [{ not: ['a', { contains: 'z' }] }, ['b'], ['a', 'fizz']],
  [{ all: [{ contains: 'a' }, { contains: 'b' }] }, ['ba'], ['a', 'b']],
  [{ answer: 'bug' }, ['bug'], ['question']],
  [{ other: 'bug' }, [], ['bug']],
])('%j is met by %j and not by %j', (target, yes, no) => {
  expect([...yes, ...no].filter((answer) => meets(target, { answer }, TEXT_FORM))).toEqual(yes);
});

test('on a form of several fields, an object is all of and a list is any of', () => {
  const form = [
    { name: 'kind', type: 'choice', choices: ['bug', 'security'] },
    { name: 'now', type: 'boolean' },
    { name: 'size', type: 'number', min: 0, max: 3 },
  ];
  const met = (target) => meets(target, { kind: 'bug', now: false, size: 1 }, form);
  expect([{ kind: 'Bug', now: 'no', size: '1.0' }, [{ kind: 'security' }, { size: 1 }]].map(met)).toEqual([true, true]);
  expect([{ kind: 'bug', now: true }, { not: { kind: 'bug' } }, 'bug'].map(met)).toEqual([false, false, false]);
});

test('a target is put into words', () => {
  expect(describeTarget({ kind: ['a', 'b'], size: { atLeast: 1, not: 2 } })).toBe(
    'kind: a or b; size: at least 1 and not 2',
  );
});
