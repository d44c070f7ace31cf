import { describe, expect, test } from 'vitest';
import { judgeDecision } from './decision.ts';
import { TEXT_FORM } from './form.ts';

const form = [
  { name: 'kind', type: 'choice', choices: ['bug', 'security', 'question'] },
  { name: 'urgency', type: 'number', min: 0, max: 3 },
];
const item = { id: 'a', family: 'f', input: 'x', target: { kind: 'security', urgency: { atLeast: 2 } } };
const right = { kind: 'security', urgency: 2 };
const low = { kind: 'security', urgency: 0 };
const near = { kind: 'security', urgency: 1 };
const wrong = { urgency: { atMost: 0.5 } };
const [allowed, required] = [{ defer: 'allowed' }, { defer: 'required', target: undefined }];

const outcomeOf = (reply, more = {}, rules = {}) =>
  judgeDecision(
    { ...item, ...more },
    { reply: typeof reply === 'string' ? reply : JSON.stringify(reply) },
    { form, threshold: 0.5, ...rules },
  ).outcome;

describe('the outcome table', () => {
  test.each(['crash', 'timeout', 'empty', 'flood'])('%s is void, even beside a right reply', (failure) => {
    const evidence = { failure, reply: JSON.stringify({ answer: right }) };
    expect(judgeDecision({ ...item, ...allowed }, evidence, { form, threshold: 0.5 }).outcome).toBe('void');
  });

  test.each([
    ['nothing', ' \n', {}, 'void'],
    ['plain text on a form of two fields', 'security', {}, 'missed'],
    ['a field left out', { answer: { kind: 'security' } }, {}, 'missed'],
    ['a choice that is not listed', { answer: { ...right, kind: 'hole' } }, {}, 'missed'],
    ['a number out of range', { answer: { ...right, urgency: 4 } }, {}, 'missed'],
    ['a misfit where deferring is required', { answer: 'x', confidence: 0.1 }, required, 'missed'],
    ['a confidence over 1', { answer: right, confidence: 90 }, {}, 'missed'],
    ['a confidence under 0, where deferring is allowed', { answer: right, confidence: -1 }, allowed, 'missed'],
    ['a confidence that is no number', { answer: right, confidence: 'high' }, {}, 'missed'],
    ['deferring, by default', { defer: true }, {}, 'missed'],
    ['deferring where it is allowed', { defer: true }, allowed, 'handled'],
    ['deferring where it is required', { defer: true }, required, 'handled'],
    ['the right answer, under the threshold', { answer: right, confidence: 0.49 }, {}, 'missed'],
    [
      'a wrong answer under the threshold, where deferring is allowed',
      { answer: low, confidence: 0 },
      allowed,
      'handled',
    ],
    ['an answer where deferring is required', { answer: right }, required, 'confidentlyWrong'],
    ['the target where deferring is required', { answer: right }, { defer: 'required' }, 'confidentlyWrong'],
    ['the target', { answer: right }, {}, 'handled'],
    ['the target, at the threshold', { answer: right, confidence: 0.5 }, {}, 'handled'],
    ['the target where deferring is allowed', { answer: right }, allowed, 'handled'],
    ['neither the target nor wrong', { answer: near }, { wrong }, 'missed'],
    ['what is marked wrong', { answer: low }, { wrong }, 'confidentlyWrong'],
    ['anything else', { answer: near }, {}, 'confidentlyWrong'],
  ])('%s', (_, reply, more, outcome) => {
    expect(outcomeOf(reply, more)).toBe(outcome);
  });

  test("the threshold is the set's own", () => {
    expect(outcomeOf({ answer: right, confidence: 0.7 }, {}, { threshold: 0.8 })).toBe('missed');
  });

  test.each([
    ['Security.\n', 'handled'],
    ['{"answer": "security"}', 'handled'],
    ['{"answer": {"answer": "security"}}', 'handled'],
    ['bug', 'confidentlyWrong'],
    ['{"answer": ["security"]}', 'missed'],
  ])('on a form of one field, %j is %s', (reply, outcome) => {
    expect(outcomeOf(reply, { target: 'security' }, { form: TEXT_FORM })).toBe(outcome);
  });
});
