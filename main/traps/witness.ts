import { type Answer, fitValue, type Value } from './answer.ts';
import type { Field, Form } from './form.ts';
import type { Target } from './item.ts';
import { type Condition, conditionsOf, meets } from './target.ts';

/** The search gives up after this many answers. */
const TRIES = 5000;
/** Every combination of this many `contains` phrases is tried. */
const PHRASES = 6;
const ANY_TEXT = 'anything else';

interface Candidates {
  values: Value[];
  /** Whether every way of meeting or failing the conditions has a value among these. */
  complete: boolean;
}

const operands = (conditions: Condition[], ...operators: Condition['operator'][]): string[] => [
  ...new Set(conditions.filter(({ operator }) => operators.includes(operator)).map(({ operand }) => String(operand))),
];

/** The numbers that are named, and one from each stretch between and beyond them. */
function numbersAround(named: number[]): number[] {
  const sorted = named.filter(Number.isFinite).sort((a, b) => a - b);
  return [...named, ...sorted.flatMap((each, at) => [each - 1, (each + (sorted[at + 1] ?? each + 2)) / 2])];
}

const combinations = ([first, ...rest]: string[]): string[][] =>
  first === undefined ? [[]] : combinations(rest).flatMap((others) => [others, [first, ...others]]);

function textCandidates(conditions: Condition[], joinPhrases: boolean): Candidates {
  const phrases = operands(conditions, 'contains');
  const patterns = operands(conditions, 'matches');
  const bounds = operands(conditions, 'atLeast', 'atMost');
  const named = [
    ...operands(conditions, 'is', 'exactly'),
    ...phrases,
    ...patterns.flatMap((pattern) => pattern.replace(/\\[a-z]|[\\^$()?*+[\]]/gi, '').split('|')),
  ];
  const joined = phrases.length <= PHRASES ? combinations(phrases) : [phrases];
  return {
    values: [
      ...named,
      ...numbersAround(bounds.map(Number)),
      ...named.map((text) => `${text}.`),
      ...(joinPhrases ? joined.map((some) => `${some.join(' … ')} …`) : []),
      ANY_TEXT,
    ],
    complete: patterns.length === 0 && phrases.length <= PHRASES && (bounds.length === 0 || phrases.length === 0),
  };
}

function candidatesFor(field: Field, conditions: Condition[], joinPhrases: boolean): Candidates {
  switch (field.type) {
    case 'text':
      return textCandidates(conditions, joinPhrases);
    case 'boolean':
      return { values: [true, false], complete: true };
    case 'choice': {
      const named = operands(conditions, 'is');
      const onlyNamed = conditions.every(({ operator }) => operator === 'is');
      // Choices that no condition names are all alike, so one of them will do.
      return {
        values: [...named, ...(onlyNamed ? field.choices.slice(0, named.length + 1) : field.choices)],
        complete: true,
      };
    }
    case 'number': {
      const named = operands(conditions, 'is', 'exactly', 'atLeast', 'atMost', 'contains').map(Number);
      const values = numbersAround([...named, field.min, field.max]);
      return { values, complete: operands(conditions, 'contains', 'matches').length === 0 };
    }
  }
}

/** The targets that must all hold, taken apart as far as they go. */
function conjuncts(target: Target): Target[] {
  if (typeof target !== 'object' || Array.isArray(target)) return [target];
  return Object.entries(target).flatMap(([key, operand]) =>
    key === 'all' ? [operand].flat().flatMap(conjuncts) : [{ [key]: operand }],
  );
}

function* product([first, ...rest]: [string, Value[]][]): Generator<Answer> {
  if (!first) return yield {};
  for (const others of product(rest)) for (const value of first[1]) yield { [first[0]]: value, ...others };
}

/**
 * An answer that meets all of the targets; `'none'` when there is certainly no such answer, and `'unknown'` when
 * the search cannot tell, as with patterns. `joinPhrases` admits answers that string several wanted phrases together.
 */
export function findAnswer(targets: Target[], form: Form, joinPhrases = true): Answer | 'none' | 'unknown' {
  const needs = targets.flatMap(conjuncts).map((target) => ({ target, conditions: conditionsOf(target, form) }));
  const options: [string, Value[]][] = [];
  let complete = joinPhrases;
  for (const field of form) {
    const about = ({ field: named }: Condition) => named === field;
    const candidates = candidatesFor(
      field,
      needs.flatMap(({ conditions }) => conditions.filter(about)),
      joinPhrases,
    );
    // What speaks of one field alone is settled here, so that the fields need not multiply.
    const own = needs.filter(({ conditions }) => conditions.every(about));
    const values: Value[] = [];
    for (const candidate of candidates.values.slice(0, TRIES)) {
      const value = fitValue(field, candidate);
      if (value === undefined || !own.every(({ target }) => meets(target, { [field.name]: value }, form))) continue;
      if (own.length === needs.length && form.length === 1) return { [field.name]: value };
      if (!values.includes(value)) values.push(value);
    }
    const sure = candidates.complete && candidates.values.length <= TRIES;
    if (values.length === 0) return sure && joinPhrases ? 'none' : 'unknown';
    complete &&= sure;
    options.push([field.name, values]);
  }
  let tries = 0;
  for (const answer of product(options)) {
    if (needs.every(({ target }) => meets(target, answer, form))) return answer;
    if (++tries === TRIES) return 'unknown';
  }
  return complete ? 'none' : 'unknown';
}
