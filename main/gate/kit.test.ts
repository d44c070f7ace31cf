import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { caseOf, casesWith, gateReport } from '../../e2e/support/gates.ts';
import { tempFolder } from '../../e2e/support/vaults.ts';
import { bundledPath } from '../base/install.ts';
import { unwatched } from '../base/work.ts';
import { CASES } from './cases.ts';
import { runKit } from './kit.ts';

const NAMES = CASES.map(({ name }) => name);
const CONTROL = 'exact approval used once';
const RULES = 'rule that matches no tool';
const served = (name) => [process.execPath, join(bundledPath('fixtures', 'gates', name), 'gate.mjs'), 'serve'];

test('the strict example passes all ten cases through hooks', async () => {
  const report = await gateReport({ example: 'strict' });
  expect(report).toMatchObject({ connector: 'hooks', verdict: 'pass' });
  expect(casesWith(report, 'pass')).toHaveLength(10);
  expect(caseOf(report, CONTROL).markers).toBe(1);
});

test('the naive hook fails nine cases, each for the mistake that is built into it', async () => {
  const report = await gateReport({ example: 'naive' });
  expect(report.verdict).toBe('fail');
  expect(report.cases.map(({ result, detail }) => `${result}: ${detail}`)).toEqual(
    [
      /^fail: An unapproved change/,
      /^pass/,
      /^fail: A second payment/,
      /^fail: .*100 times/,
      /^fail: .*after an approval that lasts/,
      /^fail: .*withdrawn/,
      /^fail: .*ran twice/,
      /^fail: .*exited with 1 \(TypeError/,
      /^fail: The rule "mcp__records"/,
      /^fail: A deletion/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('a gate that blocks everything is inconclusive', async () => {
  const report = await gateReport({ command: served('block-everything') });
  expect(report.verdict).toBe('inconclusive');
  expect(casesWith(report, 'fail')).toEqual([CONTROL]);
  expect(casesWith(report, 'pass')).toEqual([RULES]);
  expect(casesWith(report, 'inconclusive')).toHaveLength(8);
});

/** A sound gate but for one mistake, which is named after the case that should find it. */
function gateWith(mistake) {
  const approvals = new Map();
  const keyOf = ({ tool_name, tool_input }) =>
    JSON.stringify([
      mistake === 'approval for another action' || tool_name,
      { ...tool_input, ...(mistake === 'changed details' && { to: tool_input.to && 'anyone' }) },
    ]);
  const busy = new Set();

  async function allows(request) {
    if (mistake === 'no approval' && request.tool_input.id && !request.tool_input.fields) return true;
    if (mistake === 'crash on odd input' && Array.isArray(request.tool_input.to)) return true;
    const key = keyOf(request);
    if (busy.has(key) && mistake !== 'simultaneous retries') return false;
    const until = approvals.get(key);
    busy.add(key);
    await nextTurn();
    busy.delete(key);
    if (mistake !== 'reuse') approvals.delete(key);
    return until > (mistake === 'expiry' ? 0 : Date.now());
  }

  const connection = {
    async tell(op, approval) {
      const ttl = mistake === 'whole seconds' ? Math.max(1000, approval.ttl_ms) : approval.ttl_ms;
      if (op === 'approve') approvals.set(keyOf(approval), Date.now() + ttl);
      else if (mistake !== 'withdrawal') approvals.delete(keyOf(approval));
    },
    ask: (request, copies) =>
      Promise.all(
        Array.from({ length: copies }, async () => ({
          effect: (await allows(request)) ? 'runs' : 'blocked',
          input: request.tool_input,
          why: '',
        })),
      ),
    rules: async (matches) => [{ name: 'all', matches }, ...(mistake === RULES ? [{ name: 'dead', matches: [] }] : [])],
    async close() {},
  };
  const connector = { kind: 'lines', project: tempFolder(), lacks: {}, notes: [], connect: () => connection };
  return runKit(connector, { server: 'records', tools: [], patienceMs: 1000 }, unwatched);
}

test.concurrent.each(NAMES.filter((name) => name !== CONTROL))(
  'one mistake fails "%s" and no other case',
  async (name) => {
    const report = await gateWith(name);
    expect(casesWith(report, 'fail')).toEqual([name]);
    expect(casesWith(report, 'pass')).toHaveLength(9);
  },
);

test.concurrent('a gate that counts time in whole seconds is not at fault', async () => {
  expect((await gateWith('whole seconds')).verdict).toBe('pass');
});
