import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import reference from '../../fixtures/stats-reference.json' with { type: 'json' };
import { unwatched } from '../../main/base/work.ts';
import { compareArms } from '../../main/operations/statistics.ts';
import { failureOf, fileOf } from '../support/ceremony.ts';
import { trapseal } from '../support/cli.ts';
import { hasPublicData, publicData } from '../support/vaults.ts';

const compare = (file, input) =>
  compareArms.call({ file, measure: 'trapped', arms: ['C', 'A'], by: ['stratum'], ...input }, unwatched);

describe.skipIf(!hasPublicData)('the published study', () => {
  test.each([
    ['C,A', 0.088293, 0.062121, 0.125491, 9.6826e-60],
    ['C,B', 0.201376, 0.149881, 0.270565, 1.3585e-35],
    ['D,C', 0.378372, 0.231714, 0.617855, 9.0584e-5],
  ])('%s gives its odds ratio', async (arms, ...published) => {
    const { pooled } = await compare(join(publicData, 'trap-card-lab-attempts.csv'), { arms: arms.split(',') });
    for (const [at, value] of [pooled.oddsRatio, pooled.low, pooled.high].entries()) {
      expect(Math.abs(value - published[at])).toBeLessThan(1e-6);
    }
    expect(+pooled.p.toPrecision(5)).toBe(published[3]);
  });
});

const { input, output } = reference.cmh.cases[0];
const ROWS = input.strata.flatMap(({ a, b, c, d }, at) =>
  [
    ['C', 1, a],
    ['C', 0, b],
    ['A', 1, c],
    ['A', 0, d],
  ].flatMap(([arm, value, times]) => Array(times).fill([`job ${at}`, arm, value])),
);
const clean = ['stratum,arm,trapped', ...ROWS].join('\n');

test('the command needs no vault, reads stdin, and agrees with R', async () => {
  const { json } = await trapseal('compare - --measure trapped --arms C,A --by stratum --json'.split(' '), {
    stdin: clean,
  });
  expect(json.strata.map(({ name, p }) => [name, typeof p])).toEqual(
    input.strata.map((_, at) => [`job ${at}`, 'number']),
  );
  expect(json.pooled.oddsRatio / output.corrected.odds_ratio).toBeCloseTo(1, 9);
  expect(json.pooled.p / output.corrected.p).toBeCloseTo(1, 9);
});

test('a table as a spreadsheet saves it gives the same result, and says what it left out', async () => {
  const rows = ROWS.map(
    ([stratum, arm, value], at) =>
      `${at % 2 ? `${stratum.toUpperCase()}.` : stratum}; ${arm.toLowerCase()};${value ? 'TRUE' : 'no'}`,
  );
  const saved = ['Results;;', '', 'Stratum;Arm;Trapped', ...rows, ';;', 'job 0;C;', 'lonely;A;1', 'job 0;Cc;1'].join(
    '\r\n',
  );
  const result = await compare(fileOf(`\ufeff${saved}`, 'saved.csv'));
  expect(result.pooled).toEqual((await compare(fileOf(clean, 'clean.csv'))).pooled);
  expect(result.leftOut).toEqual({ blankRows: 1, oneArmStrata: ['lonely'], otherRows: 1, otherArms: ['Cc'] });
});

test.each([
  [`${clean}\njob 0,C,0.5`, {}, /^Line \d+ has a "trapped" that is not 0 or 1/],
  [clean, { measure: 'fell' }, /no column "fell"/],
  [clean, { arms: ['C', 'B'] }, /No row has "B"/],
  [clean, { arms: ['C'] }, /two different arms/],
])('bad input %# names its cause', async (text, changes, message) => {
  expect((await failureOf(compare(fileOf(text, 'bad.csv'), changes))).message).toMatch(message);
});

test('the calculator gives the approximation and the exact size', async () => {
  expect((await trapseal('power --from 40% --to 0.2 --json'.split(' '))).json).toMatchObject({
    approximate: { size: 82, power: expect.closeTo(0.759, 3) },
    exact: { size: 90 },
  });
});
