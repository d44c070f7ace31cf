import type { Field, Form } from '../../../main/traps/form.ts';
import type { Target } from '../../../main/traps/item.ts';

export const TESTS = {
  is: 'is',
  not: 'is not',
  atLeast: 'at least',
  atMost: 'at most',
  between: 'between',
  contains: 'contains',
  matches: 'matches',
  exactly: 'is exactly',
};

export type Test = keyof typeof TESTS;

/** What a target asks of one field, as the editor shows it. With no operand filled in, it asks nothing. */
export interface Condition {
  test: Test;
  operands: string[];
}

const ANYTHING: Condition = { test: 'is', operands: [''] };
const BOUNDS: Test[] = ['atLeast', 'atMost', 'between'];

export const testsFor = ({ type }: Field): Test[] =>
  ({
    boolean: ['is'],
    choice: ['is', 'not'],
    number: ['is', 'not', ...BOUNDS],
    text: ['is', 'not', 'contains', 'matches', 'exactly', ...BOUNDS],
  })[type] as Test[];

const isValue = (target: Target | undefined) => target !== undefined && typeof target !== 'object';
const isObject = (target: Target): target is Record<string, Target> =>
  typeof target === 'object' && !Array.isArray(target);

function valuesOf(target: Target | undefined): string[] | undefined {
  const values = Array.isArray(target) ? target : [target];
  return values.length > 0 && values.every(isValue) ? values.map(String) : undefined;
}

function conditionOf(target: Target | undefined): Condition | undefined {
  if (target === undefined) return ANYTHING;
  if (!isObject(target)) {
    const operands = valuesOf(target);
    return operands && { test: 'is', operands };
  }
  const [test = '', ...more] = Object.keys(target);
  if (more.length === 1 && isValue(target.atLeast) && isValue(target.atMost)) {
    return { test: 'between', operands: [String(target.atLeast), String(target.atMost)] };
  }
  const isKnown = Object.hasOwn(TESTS, test) && test !== 'is' && test !== 'between';
  const operands = isKnown && more.length === 0 && (test === 'not' || isValue(target[test])) && valuesOf(target[test]);
  return operands ? { test: test as Test, operands } : undefined;
}

/** A condition for each field of the form, or `undefined` for a target that is more than that. */
export function toConditions(target: Target | undefined, form: Form): Condition[] | undefined {
  const named = target !== undefined && isObject(target) ? new Map(Object.entries(target)) : undefined;
  const byField = target === undefined || named?.keys().every((key) => form.some(({ name }) => name === key));
  if (!byField && form.length > 1) return undefined;
  const conditions = form.map(({ name }) => conditionOf(byField ? named?.get(name) : target));
  return conditions.every((each) => each !== undefined) ? conditions : undefined;
}

function typed(text: string, field: Field, test: Test): Target {
  if (field.type === 'boolean' && (text === 'true' || text === 'false')) return text === 'true';
  return (field.type === 'number' || BOUNDS.includes(test)) && Number.isFinite(Number(text)) ? Number(text) : text;
}

function targetOf({ test, operands }: Condition, field: Field): Target | undefined {
  const values = operands.map((text) => (text.trim() === '' ? undefined : typed(text, field, test)));
  const given = values.filter((value) => value !== undefined);
  if (given[0] === undefined) return undefined;
  if (test === 'between') {
    const [atLeast, atMost] = values;
    return { ...(atLeast !== undefined && { atLeast }), ...(atMost !== undefined && { atMost }) };
  }
  const operand = given.length === 1 ? given[0] : given;
  return test === 'is' ? operand : { [test]: operand };
}

export function toTarget(conditions: Condition[], form: Form): Target | undefined {
  const asked = form.flatMap((field, at) => {
    const target = targetOf(conditions[at] ?? ANYTHING, field);
    return target === undefined ? [] : [[field.name, target] as const];
  });
  return form.length === 1 || asked.length === 0 ? asked[0]?.[1] : Object.fromEntries(asked);
}
