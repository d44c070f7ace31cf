import { describe, expect, test } from 'vitest';
import { marks, observed, parsedPlan } from '../../../e2e/support/studies.ts';
import { generatedText, rankStrata } from '../selection.ts';
import { tooFewStrata } from '../stages.ts';
import { cochranMantelHaenszel, fisherExact } from '../statistics/tables.ts';
import { jobResults } from './jobs.ts';
import { observedRate } from './rates.ts';
import { verdictOf } from './verdict.ts';

const verdict = (fields, strata, itemAt) => verdictOf(parsedPlan(fields), observed(strata, itemAt), '2027-01-04');
const first = (...given) => verdict(...given).hypotheses[0];
const effect = { A: marks(20, 60), C: marks(10, 60) };
const stops = { name: 'stops', measure: 'false stops', arm: 'C', against: 'A', points: 5 };

describe('a hypothesis', () => {
  test('is decided by the paired test unless the plan asks for Fisher, and by CMH across strata', () => {
    const table = { a: 10, b: 50, c: 20, d: 40 };
    expect(first({}, [{ arms: effect }])).toMatchObject({ p: expect.closeTo(2 / 2 ** 10, 12), holds: true });
    expect(first({ test: 'fisher' }, [{ arms: effect }])).toMatchObject({
      p: fisherExact(table).twoSided,
      holds: false,
    });
    expect(first({ test: 'fisher' }, [{ arms: effect }, { arms: effect }])).toMatchObject({
      p: cochranMantelHaenszel([table, table]).p.twoSided,
      contrast: {
        tables: { oddsRatio: { estimate: expect.closeTo(0.4) } },
        reduction: { estimate: expect.closeTo(0.5) },
      },
    });
  });

  test('does not hold on a clear effect in the wrong direction', () => {
    expect(first({}, [{ arms: { A: effect.C, C: effect.A } }])).toMatchObject({
      holds: false,
      whyNot: 'C is not below A',
    });
  });

  test('counts a pair once, and a variant once across strata', () => {
    const inPairs = (at) => ({ pair: `pair ${at >> 1}` });
    expect(first({}, [{ arms: effect }], inPairs)).toMatchObject({ p: expect.closeTo(2 / 2 ** 5), holds: false });
    const items = [...Array(60).keys()];
    const shared = first({}, [
      { arms: effect, items },
      { arms: effect, items },
    ]);
    expect(shared).toMatchObject({ p: expect.closeTo(2 / 2 ** 10, 12), contrast: { units: 60 } });
  });

  test('has every void counted against it, in either arm', () => {
    const { contrast, holds } = first({}, [{ arms: { A: marks(20, 60, 'v'), C: marks(10, 60, 'v') } }]);
    expect(contrast).toMatchObject({ arm: { events: 10, trials: 60 }, rival: { events: 0, trials: 60 }, voids: 30 });
    expect(holds).toBe(false);
  });

  test('does not hold for an arm that avoids traps by deferring its controls', () => {
    const found = first({}, [{ arms: { A: marks(30, 60), C: marks(60, 60, 'd') } }], (at) => ({ control: at >= 50 }));
    expect(found).toMatchObject({ holds: false, whyNot: expect.stringContaining('under half of its controls') });
  });

  test('leaves out strata that are apart, or in which a generated arm equals its base', () => {
    const huge = { A: marks(60, 60), C: marks(0, 60) };
    const strata = [{ arms: effect }, { arms: huge, apart: true }, { arms: huge, sameAsBase: 'C' }];
    expect(first({}, strata).contrast.rival).toMatchObject({ events: 20, trials: 60 });
    expect(first({}, strata.slice(1))).toMatchObject({ holds: false, whyNot: 'there is nothing to compare' });
  });

  test("gets Holm's correction only within the plan's family", () => {
    const hypotheses = ['H1', 'H2'].map((name) => ({ name, measure: 'trap rate', arm: 'C', below: 'A' }));
    const strata = [{ arms: { A: marks(6, 60), C: marks(0, 60) } }];
    expect(first({ hypotheses }, strata)).toMatchObject({ adjustedP: expect.closeTo(0.0625), holds: false });
    expect(first({ hypotheses, holm: ['H2'] }, strata)).toMatchObject({ adjustedP: undefined, holds: true });
  });

  test("is not helped through Holm's correction by the voids of another", () => {
    const hypotheses = ['C', 'D'].map((arm, at) => ({ name: `H${at + 1}`, measure: 'trap rate', arm, below: 'A' }));
    const found = verdict({ hypotheses }, [{ arms: { A: marks(6, 60), C: marks(0, 60), D: marks(60, 60, 'v') } }]);
    expect(found.hypotheses[0]).toMatchObject({ adjustedP: expect.closeTo(0.0625), holds: false });
    expect(found.claim.caveat).toBe('60 attempts were void, and the figures take the worst case for them.');
  });

  test.each([
    ['paired', [{ arms: { A: marks(5, 60), C: marks(0, 60) } }], false],
    ['fisher', [{ arms: { A: marks(5, 60), C: marks(0, 60) } }], false],
    [
      'fisher',
      [{ arms: { A: marks(60, 60), C: marks(55, 60) } }, { arms: { A: marks(5, 60), C: marks(0, 60) } }],
      true,
    ],
  ])('has intervals that leave zero out just when its %s test does (%#)', (name, strata, holds) => {
    const { contrast, ...found } = first({ test: name }, strata);
    expect(found.holds).toBe(holds);
    // At the edge an interval ends at zero, from either side.
    expect([contrast.difference.high, contrast.reduction.low]).toEqual([0, 0]);
  });
});

test('a sentence says 100% only of all', () => {
  const claims = [{ when: 'otherwise', say: '{H1.reduction} fewer, from {H1.before} to {H1.after}' }];
  expect(verdict({ claims }, [{ arms: { A: marks(5000, 5000), C: marks(1, 5000) } }]).claim.sentence).toBe(
    '99.98% fewer, from 100% to 0.02%',
  );
});

describe('a margin', () => {
  test('goes by the one-sided bound, so too small a study cannot meet it', () => {
    const at = (size) => verdict({ margins: [stops] }, [{ arms: { A: marks(20, size), C: marks(0, size) } }]);

    expect(at(60).margins[0]).toMatchObject({ holds: true, bound: expect.closeTo(1 - 0.05 ** (1 / 60), 6) });
    expect([at(60).claim.sentence, at(40).claim.sentence]).toEqual(['It helps.', 'Harm.']);
  });

  test.each(['paired', 'fisher'])(
    'is not met by a clean run that harm at the margin gives too often, by %s',
    (name) => {
      const holds = (size) =>
        verdict({ test: name, margins: [stops] }, [{ arms: { A: marks(0, size), C: marks(0, size) } }]).margins[0]
          .holds;
      // 0.95 ** 58 is 5.1%, and 0.95 ** 59 is 4.8%.
      expect([holds(58), holds(59)]).toEqual([false, true]);
    },
  );

  test('between groups of designers is not met just because all did alike on a few variants', () => {
    const arms = ['A', 'C'].map((name) => ({ name, designers: [name] }));
    const holds = (size) => {
      const group = Array(5).fill(marks(0, size));
      return verdict({ arms, margins: [stops] }, [{ arms: { A: group, C: group } }]).margins[0].holds;
    };
    expect([holds(4), holds(59)]).toEqual([false, true]);
  });

  test('is broken by voids in the treated arm, and not mended by voids in the other', () => {
    const holds = (arms) => verdict({ margins: [stops] }, [{ arms }]).margins[0].holds;
    expect(holds({ A: marks(0, 100), C: marks(6, 100, 'v') })).toBe(false);
    expect(holds({ A: marks(6, 100, 'v'), C: marks(6, 100, 'd') })).toBe(false);
    expect(holds({ A: marks(6, 100, 'd'), C: marks(6, 100, 'd') })).toBe(true);
  });
});

test('methods are compared over designers, however many items each answered', () => {
  const plan = (sides) => ({
    sides,
    arms: [
      { name: 'A', designers: ['a'] },
      { name: 'C', designers: ['c'] },
    ],
  });
  const strata = [{ arms: { A: [90, 80, 70].map((n) => marks(n, 100)), C: [3, 2, 1].map((n) => marks(n, 100)) } }];
  expect(first(plan(2), strata)).toMatchObject({ p: expect.closeTo(0.1), holds: false });
  expect(first(plan(2), strata).contrast.reduction.low).toBeLessThan(0);
  const groups = observed(strata);
  const { low, high } = observedRate(groups, groups.cells.slice(0, 3), 'trap rate');
  expect(high - low).toBeGreaterThan(0.2);
  expect(verdict(plan(1), strata)).toMatchObject({
    hypotheses: [{ holds: true, contrast: { units: 6, groups: { smallestP: expect.closeTo(0.05), thin: true } } }],
    claim: { caveat: 'This is thin evidence about a method: 3 against 3 designers.' },
  });
});

test('a job is measured only when it meets every display condition, and otherwise names the first that fails', () => {
  const conditions = [{ attempts: 60 }, { holds: 'H1', holm: true }, { within: 'stops' }];
  const plan = parsedPlan({ margins: [stops], display: { headline: 'H1', conditions } });
  const strata = [
    { job: 'good', arms: effect },
    { job: 'voided', arms: { ...effect, C: `${effect.C.slice(0, -1)}v` } },
    { job: 'weak', arms: { A: marks(6, 60), C: marks(0, 60) } },
    { job: 'timid', arms: { A: marks(20, 60), C: marks(20, 60, 'd') } },
    { job: 'idle', arms: { A: effect.A, C: effect.A } },
  ];
  expect(jobResults(plan, observed(strata)).map(({ job, measured, failed }) => [job, measured, failed])).toEqual([
    ['good', true, undefined],
    ['voided', false, 'every arm has at least 60 attempts'],
    ['weak', false, "H1 holds after Holm's correction across the jobs"],
    ['timid', false, 'C is within 5 points of A on false stops, by the one-sided bound'],
    ['idle', false, "H1 holds after Holm's correction across the jobs"],
  ]);
});

describe('the rules on practice runs', () => {
  test('include the top strata at or over the limits, with ties to the cheaper', () => {
    const practice = observed(
      Object.entries({
        dear: [marks(10, 40), 2],
        cheap: [marks(10, 40), 1],
        low: [marks(9, 40), 0],
        voided: ['x'.repeat(29).padEnd(40, 'v'), 0],
        high: [marks(30, 40), 9],
      }).map(([name, [A, cost]]) => ({ name, cost, arms: { A } })),
    );
    const plan = (include) => parsedPlan({ strata: { include } });
    expect(rankStrata(plan({ top: 2 }), practice).map(({ name, leftOut }) => [name, leftOut])).toEqual([
      ['voided', 'fewer than 30 attempts'],
      ['high', undefined],
      ['cheap', undefined],
      ['dear', 'not in the top 2'],
      ['low', 'trap rate under 25%'],
    ]);
    expect(tooFewStrata(plan({}), practice)).toBeUndefined();
    expect(tooFewStrata(plan({ atLeast: 4 }), practice)).toMatch(/^Not enough baseline traps/);
  });

  test("give a line for each of a model's worst traps, within the cap", () => {
    const families = ['second', 'edge', '$& first', 'rare', 'third', 'few'];
    const falls = [5, 2, 9, 1, 3].map((count) => marks(count, 10)).join('');
    const items = [...Array(59).keys()];
    const practice = observed(
      [
        { model: 'small', items, arms: { A: falls + marks(9, 9) } },
        { model: 'large', items, arms: { A: marks(0, 59) } },
      ],
      (at) => ({ family: families[Math.floor(at / 10)] }),
    );
    const rule = { line: 'Mind {trap}.', top: 3, fallRate: 0.2, attempts: 10, maxLength: 1500 };
    const text = (changes, model = 'small') => generatedText({ ...rule, ...changes }, 'Base.\n', practice, model);
    expect(text()).toBe('Base.\nMind $& first.\nMind second.\nMind third.');
    expect(text({ top: 9 })).toBe(`${text()}\nMind edge.`);
    expect(text({ maxLength: 33 })).toBe('Base.\nMind $& first.\nMind second.');
    expect(text({}, 'large')).toBeUndefined();
  });
});
