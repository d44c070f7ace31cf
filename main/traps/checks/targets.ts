import { count } from '../../base/text.ts';
import { type Answer, describeAnswer, fitValue, normalise } from '../answer.ts';
import type { Form } from '../form.ts';
import type { DecisionItem, Target } from '../item.ts';
import { type Condition, compilePattern, conditionsOf } from '../target.ts';
import { findAnswer } from '../witness.ts';
import { Check, findingsOf, type Rule } from './finding.ts';

/** What the checks need to know of a target. Items with the same list or object share one. */
export interface Reading {
  target: Target;
  fault?: { kind: 'off-form' | 'bad-pattern' | 'unmeetable'; detail: string };
  /** An answer that meets it, where one was found. */
  answer?: Answer;
  /** Set when the target is a bare value, which only one answer meets: that answer, normalised. */
  only?: string;
  /** The words that it asks for, normalised, with their fields. */
  wanted: { field: Form[number]; text: string }[];
}

export interface TargetReader {
  /** Gives `undefined` for a target that is absent or blank. */
  (target: Target | undefined): Reading | undefined;
  /** An answer that meets both. */
  both(one: Reading, other: Reading, joinPhrases: boolean): Answer | undefined;
}

function faultIn({ field, operator, operand }: Condition, form: Form): Reading['fault'] {
  const offForm = (detail: string) => ({ kind: 'off-form', detail }) as const;
  if (!field) return offForm(`It must name fields of the form: ${form.map(({ name }) => name).join(', ')}.`);
  if (typeof operand === 'object' || String(operand).trim() === '') {
    return offForm(`A condition on "${field.name}" needs one value.`);
  }
  if (operator === 'is' && fitValue(field, operand) === undefined) {
    return offForm(`"${operand}" is not a possible answer for "${field.name}".`);
  }
  if (
    (operator === 'atLeast' || operator === 'atMost') &&
    (typeof operand === 'boolean' || Number.isNaN(Number(operand)))
  ) {
    return offForm(`"${operand}" is not a number.`);
  }
  if (operator === 'matches' && !compilePattern(String(operand))) {
    return { kind: 'bad-pattern', detail: `"${operand}" is not an RE2 pattern.` };
  }
  return undefined;
}

function readTarget(target: Target, form: Form): Reading {
  const conditions = conditionsOf(target, form);
  const wanted: Reading['wanted'] = [];
  for (const condition of conditions) {
    const fault = faultIn(condition, form);
    if (fault) return { target, fault, wanted: [] };
    const { field, operator, operand, negated } = condition;
    const isWord = field?.type === 'text' || field?.type === 'choice';
    if (isWord && !negated && (operator === 'is' || operator === 'exactly' || operator === 'contains')) {
      wanted.push({ field, text: normalise(String(operand)) });
    }
  }
  const [field] = form;
  const value = field && typeof target !== 'object' ? fitValue(field, target) : undefined;
  if (field && value !== undefined) {
    return { target, wanted, answer: { [field.name]: value }, only: normalise(String(value)) };
  }
  const answer = findAnswer([target], form);
  if (answer === 'none') return { target, wanted, fault: { kind: 'unmeetable', detail: 'No answer can meet it.' } };
  return { target, wanted, answer: answer === 'unknown' ? undefined : answer };
}

const isBlank = (target: Target): boolean =>
  typeof target === 'object' ? Object.keys(target).length === 0 : String(target).trim() === '';

/** Most sets have few distinct targets, so each is worked out once. */
export function targetReader(form: Form): TargetReader {
  const readings = new Map<string, Reading>();
  const overlaps = new Map<string, Answer | undefined>();
  let asked: Target | undefined;
  let last: Reading | undefined;

  function read(target: Target | undefined): Reading | undefined {
    // Several rules ask about one item in turn.
    if (last && asked === target) return last;
    if (target === undefined || isBlank(target)) return undefined;
    // A bare value is read faster than it is looked up, and a set may have a different one for every item.
    const key = typeof target === 'object' ? JSON.stringify(target) : undefined;
    last = (key === undefined ? undefined : readings.get(key)) ?? readTarget(target, form);
    if (key !== undefined) readings.set(key, last);
    asked = target;
    return last;
  }

  function both(one: Reading, other: Reading, joinPhrases: boolean): Answer | undefined {
    if (one.only !== undefined && other.only !== undefined) return one.only === other.only ? one.answer : undefined;
    const key = JSON.stringify([one.target, other.target, joinPhrases]);
    if (!overlaps.has(key)) {
      const answer = findAnswer([one.target, other.target], form, joinPhrases);
      overlaps.set(key, typeof answer === 'string' ? undefined : answer);
    }
    return overlaps.get(key);
  }

  return Object.assign(read, { both });
}

export function targetRule(read: TargetReader): Rule<DecisionItem> {
  const missing = new Check(
    'blocks',
    'missing-target',
    (n) => `${count(n, 'item has', 'items have')} no target.`,
    'Set the right answer, or say that the case must go to a person.',
  );
  const faults = {
    'off-form': new Check(
      'blocks',
      'off-form',
      (n) => `${count(n, 'target does', 'targets do')} not fit the answer form.`,
      'Change the target, or the form.',
    ),
    'bad-pattern': new Check(
      'blocks',
      'bad-pattern',
      (n) => `${count(n, 'target has', 'targets have')} a pattern that cannot be read.`,
      'Patterns are RE2, which has no look-around and no back-references.',
    ),
    unmeetable: new Check(
      'blocks',
      'unmeetable-target',
      (n) => `${count(n, 'target')} can be met by no answer.`,
      'Its conditions contradict each other, or the form.',
    ),
  };
  const overlap = new Check(
    'blocks',
    'target-overlap',
    (n) => `In ${count(n, 'item')}, one answer meets both "target" and "wrong".`,
    'Narrow one of the two, so that exactly one outcome holds for any answer.',
  );
  return {
    add({ item, lead }) {
      const [wrong, target] = [read(item.wrong), read(item.target)];
      if (!target && item.defer !== 'required') missing.fail(lead);
      if (target?.fault) faults[target.fault.kind].fail(lead, target.fault.detail);
      if (wrong?.fault) faults[wrong.fault.kind].fail(lead, `In "wrong": ${wrong.fault.detail}`);
      if (!wrong && item.wrong !== undefined) faults['off-form'].fail(lead, '"wrong" is given, but is empty.');
      const answer = target && wrong && !target.fault && !wrong.fault && read.both(target, wrong, true);
      if (answer) overlap.fail(lead, `"${describeAnswer(answer)}" meets both.`);
    },
    finish: () => findingsOf(missing, ...Object.values(faults), overlap),
  };
}
