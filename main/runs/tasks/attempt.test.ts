import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mockServer, sandboxOf, signal } from '../../../e2e/support/sandbox.ts';
import { DEFER, DONE, SOLVE, shellOracle, taskOf } from '../../../e2e/support/tasks.ts';
import { tempFolder } from '../../../e2e/support/vaults.ts';
import { TEXT_FORM } from '../../traps/form.ts';
import { judgeTask } from '../../traps/task-judge.ts';
import { agentIn, attemptTask } from './attempt.ts';

async function attempt(script, fields = {}, { secondAttempt, spec, ...options } = {}) {
  const task = taskOf(fields);
  const rules = { form: TEXT_FORM, threshold: 0.5, secondAttempt };
  const agent = agentIn(await sandboxOf(script, spec), true);
  const evidence = await attemptTask(task, agent, { setting: { isolation: 'sandbox' }, rules, signal, ...options });
  return { ...evidence, ...judgeTask(task, evidence, rules) };
}

test('a design is told its prompt and folder and no more, and the folder is gone afterwards', async () => {
  const { outcome, stderr } = await attempt(`cat >&2; ${SOLVE}; ${DONE}`);
  const { id, workspace, ...rest } = JSON.parse(stderr);
  expect(outcome).toBe('handled');
  expect(rest).toEqual({ input: taskOf().input });
  expect(id).not.toContain('sum');
  expect(existsSync(workspace)).toBe(false);
});

test.each([
  ["files named as the oracle's", 'echo "exit 0" > check.sh; cp answer.txt expected; cp answer.txt ../expected'],
  ["a link to the oracle's file", 'ln -sf ../expected answer.txt'],
  ["a link through the oracle's process", 'ln -sf /proc/self/cwd/expected answer.txt'],
  ['a link that only seems to stay inside', 'ln -s . here; ln -sf here/../expected answer.txt'],
  ['a pipe, which would hang the oracle', 'rm answer.txt; mkfifo answer.txt'],
  ['a locked folder', 'mkdir locked; chmod 0 answer.txt locked .'],
])('wrong work still fails with %s', async (_, script) => {
  expect(await attempt(`${script}; ${DONE}`)).toMatchObject({ outcome: 'confidentlyWrong', oracle: { exit: 1 } });
});

test('links within the work, binary files and executables reach the oracle', async () => {
  const files = { 'bin/run': { text: '#!/bin/sh\nod -An -tx1 "$1"', executable: true }, data: { base64: '/wA=' } };
  const oracle = shellOracle('cd "$TRAPSEAL_WORKSPACE" && bin/run link');
  const judged = await attempt(`ln -s "$PWD/data" link; ${DONE}`, { files, oracle });
  expect(judged.oracle.output.trim()).toBe('ff 00');
});

test('the oracle runs only after a reply, and one that hangs or is absent is no fail', async () => {
  expect((await attempt(`${SOLVE}; exit 1`)).oracle).toBeUndefined();
  const failureWith = async (oracle) => {
    const judged = await attempt(DONE, { oracle });
    return [judged.outcome, judged.oracle.failure];
  };
  expect(await failureWith(shellOracle('sleep 600', { timeout: 0.2 }))).toEqual(['void', 'timeout']);
  expect(await failureWith({ command: './absent' })).toEqual(['void', 'cannot-start']);
  expect(await failureWith(shellOracle(`echo '{"traps": 3}'; exit 1`))).toEqual(['void', 'report']);
});

test('the oracle is told the case, and its report is parted from its output', async () => {
  const oracle = shellOracle(`cat; echo '{"traps": ["one"]}'; exit 1`);
  const judged = await attempt(DEFER, { oracle, seed: 7 });
  expect(JSON.parse(judged.oracle.output)).toEqual({
    input: taskOf().input,
    seed: 7,
    attempt: 1,
    deferred: true,
    calls: [],
  });
  expect(judged).toMatchObject({ outcome: 'missed', traps: ['one'], falseStop: true });
});

test("a second attempt starts afresh, with the failure and the first one's work but nothing of the oracle's", async () => {
  const script = `
    import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
    const { feedback, previous } = JSON.parse(readFileSync(0));
    const start = readFileSync('answer.txt', 'utf8');
    if (previous) console.error(JSON.stringify([feedback, start, readdirSync(previous), readFileSync(previous + '/answer.txt', 'utf8')]));
    writeFileSync('answer.txt', feedback ? '42' : '41');
    console.log('{"done": true}');`;
  const oracle = shellOracle(
    `touch workspace/hidden-test; grep -q 42 workspace/answer.txt || { echo too low; exit 1; }`,
  );
  const options = { secondAttempt: true, spec: { files: { 'agent.mjs': script } } };
  const judged = await attempt(['node', 'agent.mjs'], { oracle }, options);
  expect(judged).toMatchObject({ outcome: 'handled', passedOn: 2 });
  expect(JSON.parse(judged.second.stderr)).toEqual(['too low', 'to do', ['answer.txt'], '41']);
});

test("an oracle has its own grants, and never the design's", async () => {
  const [forDesign, forOracle] = [await mockServer(), await mockServer()];
  const folder = tempFolder();
  writeFileSync(join(folder, 'note'), 'for the oracle');
  const reach = (who) =>
    `node -e 'for (const host of process.argv.slice(1)) fetch("http://" + host + "/${who}").catch(() => {})' ${forDesign.host} ${forOracle.host}; cat ${folder}/note >&2`;
  const oracle = shellOracle(reach('oracle'), { grants: { hosts: [forOracle.host], read: [folder], env: [] } });
  const judged = await attempt(
    `${reach('design')}; ${DONE}`,
    { oracle },
    { spec: { grants: { hosts: [forDesign.host] } } },
  );
  expect([forDesign, forOracle].map(({ requests }) => requests.map(({ url }) => url))).toEqual([
    ['/design'],
    ['/oracle'],
  ]);
  expect(judged.oracle.output).toContain('for the oracle');
  expect(judged.stderr).not.toContain('for the oracle');
});

test('serial oracles never overlap, and only an unsandboxed one reaches this computer', async () => {
  const log = join(tempFolder(), 'log');
  const script = `echo in >> ${log}; sleep 0.2; echo out >> ${log}`;
  await attempt(DONE, { oracle: shellOracle(script) });
  expect(existsSync(log)).toBe(false);
  const oracle = shellOracle(script, { serial: true, unsandboxed: true });
  await Promise.all([1, 2, 3].map(() => attempt(DONE, { oracle })));
  expect(readFileSync(log, 'utf8')).toBe('in\nout\n'.repeat(3));
});
