import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../../e2e/support/fuzzing.ts';
import { checkCoherence } from './coherence.ts';
import { PlanText } from './text.ts';

const EXAMPLE = readFileSync(new URL('../../../fixtures/example/study/plan.yaml', import.meta.url), 'utf8');

function findingsIn(text) {
  const typed = new PlanText(text);
  const { plan, findings } = typed.read();
  return plan ? typed.locate(checkCoherence(plan)) : findings;
}

test('the example has no finding', () => expect(findingsIn(EXAMPLE)).toEqual([]));

test.each([
  ['size: 48', 'szie: 48', 'The plan has no field "szie".'],
  ['fallRate: 20%', 'fallRate: 20', 'such as 25% or 0.25'],
  ['test: paired', 'test: chi', 'must be one of: paired, fisher'],
  ['arm: D, below: C', 'arm: E, below: C', 'There is no arm "E".'],
  ['arm: D, below: C', 'arm: D, below: D', 'compared with itself'],
  ['name: H3', 'name: H1', 'used twice'],
  ['holm: [H1, H2, H3]', 'holm: [H1, H4]', 'no hypothesis "H4"'],
  ['seeds: 101-148', 'seeds: 148-101', 'Write seeds such as'],
  ['cap: 5', 'cap: 5\ncap: 6', 'not valid YAML', 1],
  ['say: The checklist did', 'say: By {H1.size} it did', '{H1.size} cannot be filled in'],
  ['when: harm', 'when: { H1: holds }', 'although the margin "work" is not met'],
])('"%s" as "%s" is blocked, at its line', (right, wrong, message, linesOn = 0) => {
  const line = EXAMPLE.slice(0, EXAMPLE.indexOf(right)).split('\n').length + linesOn;
  expect(findingsIn(EXAMPLE.replace(right, wrong))).toContainEqual({
    level: 'blocks',
    line,
    message: expect.stringContaining(message),
  });
});

test('a result with no sentence is named, and so is a row that none reaches', () => {
  const messages = (when) => findingsIn(EXAMPLE.replace('{ H1: fails }', when)).map(({ message }) => message);
  expect(messages('{ H1: fails, H2: fails }')).toEqual([expect.stringMatching(/^No row fits when H1 fails, H2 holds/)]);
  expect(messages('otherwise\n    say: First.\n  - when: { H1: fails }')).toEqual(['No result reaches this row.']);
});

test('a plan as people type it reads the same', () => {
  const typed = EXAMPLE.replaceAll('measure: trap rate', 'measure: Trap_Rate')
    .replace('alpha: 0.05', 'alpha: 5 %')
    .replace('trapRate: 25%', 'trapRate: .25')
    .replace('cap: 5', 'cap: $5')
    .replace('test: paired', 'test: Paired')
    .replaceAll('\n', '\r\n');
  expect(new PlanText(`\ufeff${typed}`).read().plan).toEqual(new PlanText(EXAMPLE).read().plan);
});

test('a damaged plan gives findings on its own lines, and never an error', () => {
  const junk = fc.oneof(
    fc.string(),
    fc.constantFrom('[', '{}', ': ', '\n- ', 'null', '*a', '&a ', '!!binary ', '1e999'),
  );
  const edit = fc.record({ at: fc.nat(EXAMPLE.length), cut: fc.nat(12), junk });
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
    const text = edits.reduce((all, { at, cut, junk }) => all.slice(0, at) + junk + all.slice(at + cut), EXAMPLE);
    for (const { line } of findingsIn(text)) expect(line >= 1 && line <= text.split('\n').length).toBe(true);
  });
  fc.assert(property, fuzzing(150));
});
