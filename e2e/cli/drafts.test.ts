import { expect, test } from 'vitest';
import { trapseal } from '../support/cli.ts';
import { someone } from '../support/vaults.ts';

const PAIR = `
- {id: a, pair: p, cell: steps/more, input: {steps: CANARY grey}, target: bug, why: CANARY}
- {id: b, pair: p, cell: steps/more, input: {steps: CANARY inbox}, target: CANARY}
`;
const DECISIONS = `
- {part: steps, word: more, decision: kept}
- {part: steps, word: no, decision: dropped, reason: CANARY reason}
`;

test('a set is written from the command line, and sealed text is printed only on request', async () => {
  const { dir: vault } = await someone();
  const run = (line, stdin) => trapseal(line.split(' '), { vault, stdin });
  async function quietly(line, stdin, code = 0) {
    const result = await run(line, stdin);
    expect([line, result.code, result.stderr]).toEqual([line, code, code === 2 ? expect.any(String) : '']);
    expect(result.stdout + result.stderr).not.toMatch(/canary/i);
    return result;
  }

  await quietly('draft new t --part steps --form [bug,security] --confound seen --forbid -', 'canary\n');
  expect((await quietly('grid t --decide - --questions --json', DECISIONS)).json).toMatchObject({
    decided: 2,
    grid: { kept: 1, dropped: 1, undecided: 5 },
  });
  await quietly('item add t', PAIR);
  expect((await quietly('check t', '', 1)).stdout).toContain('[off-form]');
  expect((await quietly('item list t --check off-form --json')).json).toMatchObject({
    total: 1,
    items: [{ id: 'b' }],
  });
  expect((await quietly('item edit t b --from -', 'CANARY text: x', 2)).stderr).toContain('unknown field');

  await quietly(
    'item edit t b --from - --set-family waking',
    'target: security\ncell: null\nparts: {steps: CANARY new}',
  );
  expect((await quietly('item try t a', 'Bug.')).stdout).toMatch(/a .*handled.*\n.*b .*confidently wrong/i);
  expect((await quietly('item remove t', '', 2)).stderr).toContain('--all');
  await quietly('item remove t --all');
  expect((await quietly('draft undo t')).stdout).toBe('Undid the removal of 2 items.\n');
  expect((await quietly('draft show t --json')).json).toMatchObject({ items: 2, settings: { confounds: ['seen'] } });

  expect((await run('grid t --show')).stdout).toContain('dropped: CANARY reason');
  expect((await run('item show t b --json')).json.items[1]).toEqual({
    id: 'b',
    family: 'waking',
    pair: 'p',
    input: { steps: 'CANARY new' },
    target: 'security',
  });
});
