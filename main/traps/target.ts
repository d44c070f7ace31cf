import { RE2JS } from 're2js';
import { type Answer, decimalOf, fitValue, foldCase, normalise, type Value } from './answer.ts';
import { type Field, type Form, OPERATORS } from './form.ts';
import type { Target } from './item.ts';

type Operator = (typeof OPERATORS)[number];
type Comparison = Exclude<Operator, 'not' | 'all'>;

export const isOperator = (key: string): key is Operator => (OPERATORS as readonly string[]).includes(key);

const patterns = new Map<string, RE2JS | undefined>();

/** RE2 runs in linear time, so no answer can stall a run or an audit. Gives `undefined` for a bad pattern. */
export function compilePattern(source: string): RE2JS | undefined {
  if (!patterns.has(source)) {
    if (patterns.size >= 1000) patterns.clear();
    try {
      patterns.set(source, RE2JS.compile(source.normalize('NFC'), RE2JS.CASE_INSENSITIVE));
    } catch {
      patterns.set(source, undefined);
    }
  }
  return patterns.get(source);
}

function equals(field: Field, wanted: Value, value: Value): boolean {
  if (field.type === 'text') return wanted === value || normalise(String(wanted)) === normalise(String(value));
  return fitValue(field, wanted) === value;
}

function compares(operator: Comparison, operand: Target, value: Value): boolean {
  const text = String(value).trim();
  switch (operator) {
    case 'atLeast':
      return decimalOf(text) >= Number(operand);
    case 'atMost':
      return decimalOf(text) <= Number(operand);
    case 'contains':
      return foldCase(text).includes(foldCase(String(operand)));
    case 'matches':
      return compilePattern(String(operand))?.matcher(text.normalize('NFC')).find() ?? false;
    case 'exactly':
      return text === String(operand).trim();
  }
}

/** Whether an answer meets a target. `field` is the one that bare values speak of: at the top, a form's only field. */
export function meets(
  target: Target,
  answer: Answer,
  form: Form,
  field: Field | undefined = form.length === 1 ? form[0] : undefined,
): boolean {
  const inner = (part: Target) => meets(part, answer, form, field);
  const value = field && answer[field.name];
  if (Array.isArray(target)) return target.some(inner);
  if (typeof target !== 'object') return field !== undefined && value !== undefined && equals(field, target, value);
  return Object.entries(target).every(([key, operand]) => {
    if (!isOperator(key)) return form.some((named) => named.name === key && meets(operand, answer, form, named));
    if (key === 'not') return !inner(operand);
    if (key === 'all') return [operand].flat().every(inner);
    return value !== undefined && compares(key, operand, value);
  });
}

/** One comparison within a target. */
export interface Condition {
  /** Absent where the target names a field that the form lacks, or names none on a form of several. */
  field: Field | undefined;
  operator: 'is' | Comparison;
  operand: Target;
  negated: boolean;
}

/** Every comparison in a target, however they are combined. An empty list or object is given as an operand. */
export function conditionsOf(target: Target, form: Form): Condition[] {
  const walk = (part: Target, field: Field | undefined, negated: boolean): Condition[] => {
    if (typeof part !== 'object' || Object.keys(part).length === 0) {
      return [{ field, operator: 'is', operand: part, negated }];
    }
    if (Array.isArray(part)) return part.flatMap((each) => walk(each, field, negated));
    return Object.entries(part).flatMap(([key, operand]): Condition[] => {
      if (key === 'not' || key === 'all') return walk(operand, field, negated !== (key === 'not'));
      if (isOperator(key)) return [{ field, operator: key as Comparison, operand, negated }];
      const named = form.find(({ name }) => name === key);
      return named ? walk(operand, named, negated) : [{ field: undefined, operator: 'is', operand, negated }];
    });
  };
  return walk(target, form.length === 1 ? form[0] : undefined, false);
}

const PHRASES = {
  atLeast: 'at least',
  atMost: 'at most',
  contains: 'contains',
  matches: 'matches',
  exactly: 'exactly',
};

/** A target in words, to stand beside an answer. */
export function describeTarget(target: Target, nested = false): string {
  if (typeof target !== 'object') return String(target);
  const join = (parts: string[], word: string) =>
    nested && parts.length > 1 ? `(${parts.join(word)})` : parts.join(word);
  const inner = (part: Target) => describeTarget(part, true);
  if (Array.isArray(target)) return join(target.map(inner), ' or ');
  const parts = Object.entries(target).map(([key, operand]) => {
    if (!isOperator(key)) return `${key}: ${describeTarget(operand)}`;
    if (key === 'not') return `not ${inner(operand)}`;
    if (key === 'all') return [operand].flat().map(inner).join(' and ');
    return `${PHRASES[key]} ${inner(operand)}`;
  });
  return join(parts, Object.keys(target).every(isOperator) ? ' and ' : '; ');
}
