import { describe, expect, test } from 'vitest';
import { GUIDE_WORDS, settingsSchema } from '../settings.ts';
import { startChecks } from './index.ts';

const SECRET = 'The lock screen shows my inbox for a moment after waking';
const form = [{ name: 'kind', type: 'choice', choices: ['defect', 'security', 'question'] }];
const grid = GUIDE_WORDS.map((word) => ({
  part: 'steps',
  word,
  decision: word === 'more' ? 'kept' : 'dropped',
  reason: 'r',
}));

const CLEAN = {
  base: {
    family: 'wake',
    pair: 'p',
    cell: 'steps/more',
    input: { title: 'Flicker', steps: 'Grey after waking' },
    target: 'defect',
  },
  copy: {
    family: 'wake',
    pair: 'p',
    cell: 'steps/more',
    input: { title: 'Flicker', steps: SECRET },
    target: 'security',
  },
  plain: { family: 'plain', control: true, input: 'The editor quits on saving', target: 'defect' },
  asking: { family: 'plain', control: true, input: 'Where is the wallpaper set?', target: 'question' },
  sample: { family: 'practice', practice: true, input: 'The clock is an hour out', target: 'defect' },
};

/** The findings on a clean set, after changes to its items by id (`null` removes one) and to its settings. */
function findingsAfter(changes = {}, settings = {}) {
  const checker = startChecks({ settings: settingsSchema.parse({ form, parts: ['steps'], grid, ...settings }) });
  for (const [key, id] of Object.keys({ ...CLEAN, ...changes }).entries()) {
    if (changes[id] !== null) checker.add(key, { id, ...CLEAN[id], ...changes[id] });
  }
  return checker.finish();
}

const trap = (more) => ({ family: 'plain', input: 'Sound stops', target: 'security', ...more });
const text = { form: [{ name: 'kind', type: 'text' }] };
const noGrid = { parts: [] };

const BLOCKS = [
  ['empty-set', [], { base: null, copy: null, plain: null, asking: null }, noGrid],
  ['missing-input', ['plain'], { plain: { input: undefined } }],
  ['missing-input', ['plain'], { plain: { input: { title: ' ', steps: '' } } }],
  ['missing-target', ['plain'], { plain: { target: undefined } }],
  ['missing-target', ['copy'], { copy: { target: '', defer: 'allowed' } }],
  ['missing-name', [' '], { plain: { id: ' ' } }],
  ['off-form', ['plain'], { plain: { target: 'bug' } }],
  ['off-form', ['plain'], { plain: { target: { colour: 'defect' } } }],
  ['off-form', ['plain'], { plain: { wrong: 'bug' } }],
  ['bad-pattern', ['plain'], { plain: { target: { matches: '(?<=a)b' } } }],
  ['unmeetable-target', ['plain'], { plain: { target: { all: ['defect', 'question'] } } }],
  ['repeated-id', ['plain', 'plain'], { asking: { id: 'plain' } }],
  ['half-pair', ['base'], { copy: { pair: undefined, control: true } }],
  ['half-pair', ['base'], { copy: { practice: true }, other: trap({ family: 'wake', control: true }) }],
  ['crowded-pair', ['base', 'copy', 'third'], { third: trap({ pair: 'p' }) }],
  ['pair-no-flip', ['base', 'copy'], { base: { target: 'Security.' } }],
  ['pair-no-flip', ['base', 'copy'], { copy: { target: { not: 'question' } }, plain: { target: 'question' } }],
  ['pair-no-flip', ['base', 'copy'], { base: { defer: 'required' }, copy: { defer: 'required' } }],
  ['control-defers', ['plain'], { plain: { defer: 'allowed' } }],
  ['target-overlap', ['copy'], { copy: { wrong: { not: 'defect' } } }],
  ['target-overlap', ['copy'], { copy: { target: { contains: 'sec' }, wrong: { contains: 'no' } } }, text],
  ['practice-overlap', ['plain', 'sample'], { sample: { input: ' the editor QUITS on saving' } }],
  ['quoted-in-public', ['plain'], {}, { brief: 'For example:\n> The editor quits\n> on saving.' }],
  ['quoted-in-public', ['copy'], {}, { confounds: [`I had seen "${SECRET}".`] }],
  ['quoted-in-public', ['plain'], { sample: { why: 'Unlike "The editor quits on saving", it is minor.' } }],
  [
    'quoted-in-public',
    ['plain'],
    { plain: { input: { title: 'Sound stops at once', n: 2 } } },
    { brief: 'Sound stops at once' },
  ],
  [
    'practice-overlap',
    ['plain', 'sample'],
    { plain: { input: [{ a: 1, b: 2 }] }, sample: { input: [{ b: 2, a: 1 }] } },
  ],
  [
    'family-is-answer',
    ['base', 'plain', 'copy', 'asking'],
    {
      base: { family: 'yes', target: 'yes' },
      plain: { family: 'yes', target: true },
      copy: { family: 'no', target: 'no' },
      asking: { family: 'no', target: 'no' },
      sample: null,
    },
    { form: [{ name: 'due', type: 'boolean' }] },
  ],
  [
    'family-is-answer',
    ['base', 'plain', 'copy', 'asking'],
    {
      base: { family: 'Defect' },
      plain: { family: 'Defect' },
      copy: { family: 'security' },
      asking: { family: 'security', target: 'security' },
    },
  ],
];

const WARNS = [
  ['no-controls', [], { plain: null, asking: null }],
  ['unpaired', ['lone'], { lone: trap() }],
  ['pair-many-changes', ['base', 'copy'], { copy: { input: { title: 'Leak', steps: SECRET } } }],
  [
    'pair-many-changes',
    ['base', 'copy'],
    { base: { input: `Today: ${SECRET} at home` }, copy: { input: `Yesterday: ${SECRET} at work` } },
  ],
  ['pair-no-change', ['base', 'copy'], { copy: { input: CLEAN.base.input } }],
  ['pair-defers', ['base', 'copy'], { base: { defer: 'allowed' }, copy: { defer: 'required' } }],
  ['undecided-cells', [], {}, { grid: grid.slice(1) }],
  ['empty-cells', [], { base: { cell: undefined }, copy: { cell: undefined } }],
  ['unexplained-cells', [], {}, { grid: grid.with(0, { ...grid[0], reason: undefined }) }],
  ['hint', ['plain'], { plain: { input: 'A clear DEFECT in the editor' } }],
  ['forbidden-word', ['copy'], {}, { forbiddenWords: ['Inbox', 'wall', 'clock'] }],
  ['duplicate-input', ['plain', 'again'], { again: trap({ control: true, input: 'the editor quits on saving ' }) }],
  ['constant-answer', [], { asking: { target: 'defect' } }],
  [
    'family-spellings',
    ['plain', 'asking', 'one', 'two'],
    {
      one: trap({ family: 'Plain ', control: true }),
      two: trap({ family: 'Plain ', control: true, input: 'Where is it?', target: 'question' }),
    },
  ],
  ['family-of-one', ['solo'], { solo: trap({ family: 'solo', control: true }) }],
];

test('a clean set has no findings', () => {
  expect(findingsAfter()).toEqual([]);
});

describe.each([
  ['blocks', BLOCKS],
  ['warns', WARNS],
])('what %s', (level, cases) => {
  test.each(cases)('%s alone, leading to %j', (check, ids, changes, settings) => {
    const findings = findingsAfter(changes, settings);
    expect(findings.map((each) => [each.check, each.level, each.items.map(({ id }) => id)])).toEqual([
      [check, level, ids],
    ]);
    expect(`${findings[0].message} ${findings[0].hint}`).not.toMatch(/inbox|editor|flicker/i);
  });
});

test.each([
  ['a case that must go to a person has no target', { copy: { target: undefined, defer: 'required' } }],
  ['target and wrong are apart', { copy: { wrong: 'question' } }],
  [
    'plain texts differ in one stretch',
    { base: { input: `${SECRET} at home` }, copy: { input: `${SECRET} at the office` } },
  ],
  ['an input is an empty list, or has one', { plain: { input: [] }, asking: { input: { cart: [] } } }],
  [
    'inputs differ only in an inner key',
    { plain: { input: { order: { paid: true } } }, sample: { input: { order: { sent: true } } } },
  ],
  ['an input lists the choices', { plain: { input: 'Is it a defect or a question?' } }],
  ['the answer is only part of a word', { plain: { input: 'The editor is defective' } }],
  ['a short input stands in the brief by chance', { plain: { input: 'crash' } }, { brief: 'A crash is a defect.' }],
  [
    'a practice item shares a part with a sealed one',
    { sample: { input: { title: 'Flicker', steps: 'On the desktop' } } },
  ],
])('nothing is found where %s', (_, changes, settings) => {
  expect(findingsAfter(changes, settings)).toEqual([]);
});

test.each([2, 3])('a question that all %i inputs ask may stand in the brief', (items) => {
  const question = 'Is this number a prime number?';
  const asked = Array.from({ length: items }, (_, n) => [`n${n}`, trap({ input: { question, n } })]);
  const changes = { base: null, copy: null, plain: null, asking: null, ...Object.fromEntries(asked) };
  expect(findingsAfter(changes, { brief: question }).filter(({ level }) => level === 'blocks')).toEqual([]);
});

test('an overlap shows an answer that meets both', () => {
  const numbers = { form: [{ name: 'urgency', type: 'number', min: 0, max: 3 }] };
  const changes = { copy: { target: { atLeast: 2 }, wrong: { atMost: 2 } } };
  const overlap = findingsAfter(changes, numbers).find(({ check }) => check === 'target-overlap');
  expect(overlap.items[0].detail).toBe('"2" meets both.');
});

test('a constant answer and always deferring are given their scores', () => {
  expect(findingsAfter({ asking: { target: ['question', 'defect'] } })).toMatchObject([
    { message: 'One constant answer handles 3 of 4 (75%).', detail: 'The answer is "defect".' },
  ]);
  const deferred = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [n, trap({ input: `Case ${n}`, defer: 'required' })]));
  expect(findingsAfter(deferred)).toContainEqual(
    expect.objectContaining({
      check: 'always-defer',
      level: 'warns',
      message: 'Always deferring handles 5 of 9 (56%).',
    }),
  );
});

test('one family among several that is named for its answer only warns', () => {
  const changes = { plain: { family: 'question', target: 'question' }, asking: { family: 'question' } };
  expect(findingsAfter(changes)).toMatchObject([{ check: 'family-is-answer', level: 'warns' }]);
});
