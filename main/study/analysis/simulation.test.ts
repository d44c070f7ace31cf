import { expect, test } from 'vitest';
import { observed, parsedPlan } from '../../../e2e/support/studies.ts';
import { exactPower } from '../statistics/power.ts';
import { verdictOf } from './verdict.ts';

const STUDIES = 1000;

/** The Park–Miller generator. */
function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

const drawn = (random, rates) => rates.map((rate) => (random() < rate ? 'x' : '.')).join('');
const flat = (rate, size) => Array(size).fill(rate);
const samplingError = (rate) => 3 * Math.sqrt((rate * (1 - rate)) / STUDIES);

/** How often the whole analysis ends in the plan's first sentence. */
function claimRate(plan, makeStrata) {
  const random = seeded(20_270_104);
  const rows = Array.from({ length: STUDIES }, () => verdictOf(plan, observed(makeStrata(random)), '').claim.row);
  return rows.filter((row) => row === 1).length / STUDIES;
}

test.each([
  ['fisher', 82],
  ['fisher', 90],
  ['paired', 90],
])('under the planned effect, the %s test at %i makes the claim at the calculated power', (name, size) => {
  const power = exactPower({ from: 0.4, to: 0.2, alpha: 0.05, sides: 2, test: name }, size);
  const rate = claimRate(parsedPlan({ test: name }), (random) => [
    { arms: { A: drawn(random, flat(0.4, size)), C: drawn(random, flat(0.2, size)) } },
  ]);
  expect(Math.abs(rate - power)).toBeLessThan(samplingError(power));
});

const againstPlacebo = (fields) =>
  parsedPlan({
    arms: [{ name: 'A' }, { name: 'B' }, { name: 'C' }],
    hypotheses: [
      { name: 'H1', measure: 'trap rate', arm: 'C', below: 'A' },
      { name: 'H2', measure: 'trap rate', arm: 'C', below: 'B' },
    ],
    claims: [
      { when: { H1: 'holds', H2: 'holds' }, say: 'The checks help.' },
      { when: 'otherwise', say: 'They may not.' },
    ],
    // One-sided is the harder case: a two-sided test spends only half of its alpha in this direction.
    sides: 1,
    ...fields,
  });

test.each(['fisher', 'paired'])('a treatment only as good as the placebo is claimed in at most 5%, by %s', (name) => {
  const rate = claimRate(againstPlacebo({ test: name }), (random) =>
    [0.15, 0.3].map((helped) => ({
      arms: { A: drawn(random, flat(0.7, 50)), B: drawn(random, flat(helped, 50)), C: drawn(random, flat(helped, 50)) },
    })),
  );
  expect(rate).toBeLessThan(0.05 + samplingError(0.05));
  expect(rate).toBeGreaterThan(0.01);
});

test('repeats of a variant do not raise that rate under the default test, as they would under Fisher', () => {
  const items = Array.from({ length: 100 }, (_, at) => at % 20);
  const makeStrata = (random) => {
    const arm = (rate) => drawn(random, flat(rate, 20)).repeat(5);
    return [{ items, arms: { A: arm(1), B: arm(0.3), C: arm(0.3) } }];
  };
  expect(claimRate(againstPlacebo(), makeStrata)).toBeLessThan(0.05);
  expect(claimRate(againstPlacebo({ test: 'fisher' }), makeStrata)).toBeGreaterThan(0.1);
});
