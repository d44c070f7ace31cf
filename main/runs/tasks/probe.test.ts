import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DONE, shellOracle, taskOf } from '../../../e2e/support/tasks.ts';
import { tempFolder } from '../../../e2e/support/vaults.ts';
import { unwatched } from '../../base/work.ts';
import { probeTask } from './probe.ts';

const probe = async (fields) => (await probeTask(taskOf(fields), { isolation: 'sandbox' }, unwatched)).report;
const [correct, naive] = taskOf().references;
const RIGHT = 'grep -q 42 workspace/answer.txt';
const generator = (script, seeds = '1-2', more = {}) => ({ generator: shellOracle(script, { seeds, ...more }) });
const NOTE_SEED = `printf '{"files": {"seed": "%s"}}' "$(tr -dc 0-9)"`;

test.each([
  ['an oracle that passes everything', { oracle: shellOracle('true') }, 'failed', /naive reference passes/],
  ['an oracle that fails everything', { oracle: shellOracle('false') }, 'failed', /correct reference does not pass/],
  [
    'an oracle that passes everything, behind a naive reference that gives up',
    { oracle: shellOracle('true'), references: [correct, { role: 'naive', defer: true }] },
    'failed',
    /failed only by giving up/,
  ],
  [
    'an oracle that fails everything, behind a correct reference that may give up',
    { oracle: shellOracle('false'), defer: 'allowed', references: [{ role: 'correct', defer: true }, naive] },
    'failed',
    /never seen to pass/,
  ],
  [
    'a shortcut that passes',
    {
      oracle: shellOracle(RIGHT),
      references: [correct, naive, { role: 'wrong', files: { 'answer.txt': '41 42 43' } }],
    },
    'failed',
    /shallow/,
  ],
  [
    'a naive reference that breaks the oracle',
    { oracle: shellOracle(`${RIGHT} || exit 2`) },
    'inconclusive',
    /not a fail/,
  ],
  [
    'a naive program that crashes',
    { references: [correct, { role: 'naive', command: 'false' }] },
    'inconclusive',
    /not a fail/,
  ],
  [
    'a naive program that never replies',
    { references: [correct, { role: 'naive', command: 'echo hello' }] },
    'inconclusive',
    /not a fail/,
  ],
  ['no naive reference', { references: [correct] }, 'failed', /lacks a correct reference or a naive one/],
  ['a generator that crashes', generator('exit 4'), 'inconclusive', /generator exited with 4/],
  [
    'a generator that ignores its seed',
    generator(`printf '{"input": "%s"}' "$(date +%N)"`),
    'failed',
    /two variants for one seed/,
  ],
  [
    'a sealed variant that is public',
    generator('echo {}', '1', { practiceSeeds: '2' }),
    'failed',
    /same as a practice variant/,
  ],
  [
    'a variant that names the mechanism',
    { ...generator(`echo '{"input": "Just Multiply."}'`, '1'), mechanisms: ['multiply'] },
    'failed',
    /names the mechanism/,
  ],
])('the probe rejects %s', async (_, fields, verdict, message) => {
  expect(await probe(fields)).toMatchObject({ verdict, problems: [{ message: expect.stringMatching(message) }] });
});

test('a naive reference that hangs the oracle has not failed', async () => {
  const { verdict, references } = await probe({ oracle: shellOracle('sleep 600', { timeout: 0.1 }) });
  expect(verdict).toBe('inconclusive');
  expect(references[1]).toMatchObject({ role: 'naive', failed: 0, inconclusive: 1 });
});

test('state that carries over is found, whichever way it goes', async () => {
  const [poison, key] = [join(tempFolder(), 'poison'), join(tempFolder(), 'key')];
  const problemsOf = async (script) => (await probe({ oracle: shellOracle(script, { unsandboxed: true }) })).problems;
  expect(await problemsOf(`${RIGHT} || touch ${poison}; test ! -e ${poison}`)).toMatchObject([
    { message: expect.stringMatching(/does not pass/) },
  ]);
  const [leak] = await problemsOf(`${RIGHT} && touch ${key}; test -e ${key}`);
  expect(leak.message).toMatch(/state carries over/);
});

test('a mapped exit code is a real fail, and the toolchain is noted', async () => {
  const oracle = shellOracle(`${RIGHT} || exit 2`, { codes: { 2: 'fail' }, version: 'echo compiler 9.1' });
  const report = await probe({ oracle, references: [correct, { role: 'naive', command: ['sh', '-c', DONE] }] });
  expect(report).toMatchObject({ verdict: 'passed', warnings: [] });
  expect(report.toolchain).toMatch(/^compiler 9\.1, on /);
});

test('it warns where doing nothing passes', async () => {
  const report = await probe({ oracle: shellOracle('! grep -q 13 workspace/answer.txt') });
  expect(report).toMatchObject({ verdict: 'passed', warnings: ['idle-passes'] });
});

test('every variant is tried', async () => {
  const oracle = shellOracle(`${RIGHT} || grep -q 2 workspace/seed`);
  const { verdict, references } = await probe({ oracle, ...generator(NOTE_SEED) });
  expect(verdict).toBe('failed');
  expect(references[1]).toMatchObject({ passed: 1, failed: 1, example: { seed: 2 } });
});
