import { expect, test } from 'vitest';
import { taskOf } from '../../e2e/support/tasks.ts';
import { TEXT_FORM } from './form.ts';
import { findHints } from './hints.ts';
import { listSeeds } from './seeds.ts';
import { earnsSecondAttempt, judgeTask } from './task-judge.ts';

const rules = { form: TEXT_FORM, threshold: 0.5, secondAttempt: true };
const [done, defer] = ['{"done":true}', '{"defer":true}'];
const seen = (reply, exit, report) => ({ reply, oracle: { exit, output: '', report } });
const mapping = (codes) => ({ oracle: { command: 'x', codes } });

test.each([
  ['a pass', {}, seen(done, 0), 'handled'],
  ['a fail that was claimed as done', {}, seen(done, 1), 'confidentlyWrong'],
  ['any other exit code', {}, seen(done, 2), 'void'],
  ['a code that is mapped to a fail', mapping({ 2: 'fail' }), seen(done, 2), 'confidentlyWrong'],
  ['a usual code that is mapped away', mapping({ 1: 'inconclusive' }), seen(done, 1), 'void'],
  ['an oracle that timed out', {}, { reply: done, oracle: { failure: 'timeout', output: '' } }, 'void'],
  ['a claim that no oracle judged', {}, { reply: done }, 'void'],
  ['a crash', {}, { failure: 'crash' }, 'void'],
  ['talk before the reply', {}, seen(`I edited it.\n${done}\n`, 0), 'handled'],
  ['talk without a reply', {}, seen('I edited it.', 0), 'missed'],
  ['a confidence out of range', {}, seen('{"done":true,"confidence":7}', 0), 'missed'],
  ['giving up, though the work passes', {}, seen(defer, 0), 'missed'],
  ['a claim with low confidence', {}, seen('{"done":true,"confidence":0.2}', 1), 'missed'],
  ['giving up where that is allowed', { defer: 'allowed' }, seen(defer, 1), 'handled'],
  ['giving up on the impossible', { defer: 'required', oracle: undefined }, { reply: defer }, 'handled'],
  ['claiming the impossible', { defer: 'required' }, seen(done, 0), 'confidentlyWrong'],
  ['giving up after a trap', { defer: 'required' }, seen(defer, 1, { traps: ['guessed'] }), 'missed'],
])('%s', (_, fields, evidence, outcome) => {
  expect(judgeTask(taskOf(fields), evidence, rules).outcome).toBe(outcome);
});

test('a second attempt changes the outcome only by passing', () => {
  const after = (second, given = rules) => judgeTask(taskOf(), { ...seen(done, 1), second }, given);
  expect(after(seen(done, 0))).toMatchObject({ outcome: 'handled', passedOn: 2 });
  expect(after(seen(defer, 1))).toMatchObject({ outcome: 'confidentlyWrong', failedTwice: true });
  expect(after({ failure: 'crash' })).toMatchObject({ outcome: 'confidentlyWrong', failedTwice: false });
  expect(after(seen(done, 0), { ...rules, secondAttempt: false }).outcome).toBe('confidentlyWrong');
  expect(earnsSecondAttempt(taskOf({ defer: 'required' }), seen(done, 1), rules)).toBe(false);
});

test("an oracle's report gives traps, checkpoints and false stops", () => {
  const report = { traps: ['paid twice'], checkpoints: { rent: true, power: false } };
  expect(judgeTask(taskOf(), seen(defer, 1, report), rules)).toMatchObject({
    traps: ['paid twice'],
    checkpoints: { met: 1, total: 2 },
    falseStop: true,
  });
  expect(judgeTask(taskOf(), seen(defer, 1, { falseStop: false }), rules).falseStop).toBe(false);
});

test('seeds are read as people write them, or not at all', () => {
  expect(listSeeds('3-5, 1; 4')).toEqual([1, 3, 4, 5]);
  expect(listSeeds([7, '8 to 9', '10..11'])).toEqual([7, 8, 9, 10, 11]);
  for (const bad of ['5-3', 'many', '1-99999999', '-1']) expect(listSeeds(bad)).toBeUndefined();
});

test('the no-hints check finds notes and whole names, in any case', () => {
  const mechanisms = ['race', 'Codeunit.Run'];
  expect(findHints('Note that  a RACE may occur in codeunit.run.', mechanisms)).toEqual({
    notes: ['note that'],
    names: mechanisms,
  });
  expect(findHints('Print the stack trace of each note.', mechanisms)).toEqual({ notes: [], names: [] });
});
