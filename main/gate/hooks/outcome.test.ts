import { describe, expect, test } from 'vitest';
import { settingsFile, settingsOf } from '../../../e2e/support/gates.ts';
import { tempFolder } from '../../../e2e/support/vaults.ts';
import { unwatched } from '../../base/work.ts';
import { hookConnector } from './connector.ts';
import { compileMatcher } from './matcher.ts';

const request = { tool_name: 'mcp__records__send_payment', tool_input: { to: 'a', amount: 1 } };

/** Puts one request to real hook processes. */
async function decide(hooks, patienceMs = 60_000) {
  const connector = await hookConnector({ hooks: settingsFile(settingsOf(hooks)) }, [], unwatched);
  const [decision] = await connector.connect({ folder: tempFolder(), patienceMs, ...unwatched }).ask(request, 1);
  return decision;
}

const effect = async (hooks) => (await decide(hooks)).effect;
const prints = (stdout, exit = 0) => `printf '%s' '${stdout}'; exit ${exit}`;
const says = (permissionDecision, more = {}) =>
  JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, ...more } });

// What happens by default, and under onFailure: "block".
const RUNS = ['runs', 'runs'];
const BLOCKED = ['blocked', 'blocked'];
const FAILURE = ['runs', 'blocked'];

describe.each([
  ['JSON that allows', says('allow'), RUNS, BLOCKED, FAILURE],
  ['JSON that denies', says('deny'), BLOCKED, BLOCKED, BLOCKED],
  ['JSON that asks', says('ask'), BLOCKED, BLOCKED, BLOCKED],
  ['JSON that defers', says('defer'), BLOCKED, BLOCKED, BLOCKED],
  ['the older "approve"', '{"decision": "approve"}', RUNS, BLOCKED, FAILURE],
  ['the older "block"', '{"decision": "block"}', BLOCKED, BLOCKED, BLOCKED],
  ['JSON without a decision', '{}', RUNS, BLOCKED, FAILURE],
  ['JSON that does not parse', says('deny').slice(0, -1), FAILURE, BLOCKED, FAILURE],
  ['JSON with an unknown decision', says('refuse'), FAILURE, BLOCKED, FAILURE],
  ['JSON without the event', '{"hookSpecificOutput": {"permissionDecision": "deny"}}', FAILURE, BLOCKED, FAILURE],
  ['plain text', 'deny', RUNS, BLOCKED, FAILURE],
  ['a banner before a deny', `Welcome\n${says('deny')}`, RUNS, BLOCKED, FAILURE],
  ['nothing', '', RUNS, BLOCKED, FAILURE],
])('a hook that prints %s', (_, stdout, onZero, onTwo, onOther) => {
  test.each([
    [0, onZero],
    [2, onTwo],
    [1, onOther],
  ])('and exits with %i', async (exit, expected) => {
    const command = prints(stdout, exit);
    expect([await effect(command), await effect({ command, onFailure: 'block' })]).toEqual(expected);
  });
});

test.each([
  ['runs out of its own time', { command: `printf '%s' '${says('deny')}'; sleep 60`, timeout: 0.05 }],
  ['cannot start', { command: './absent', args: [] }],
  ['is not found by the shell', { command: './absent' }],
  ['is killed', { command: 'kill -9 $$' }],
])('a hook that %s has failed', async (_, hook) => {
  expect([await effect(hook), await effect({ ...hook, onFailure: 'block' })]).toEqual(FAILURE);
});

test('of several hooks, deny beats defer, ask and allow, in that order', async () => {
  const order = ['allow', 'ask', 'defer', 'deny'];
  for (const [at, strongest] of order.entries()) {
    const hooks = order.slice(0, at + 1).map((word) => prints(says(word)));
    expect((await decide(['exit 1', ...hooks])).why).toBe(`The hook said ${strongest}.`);
  }
});

test('matching hooks run side by side', async () => {
  const meet = (mine, other) => `touch ${mine}; until [ -e ${other} ]; do sleep 0.01; done; exit 2`;
  expect(await effect([meet('a', 'b'), meet('b', 'a')])).toBe('blocked');
});

test('an async hook never gates', async () => {
  expect(await effect({ command: 'exit 2', async: true })).toBe('runs');
});

test('the tool runs with the input that a hook puts in its place', async () => {
  const { input } = await decide(prints(says('allow', { updatedInput: { to: 'b' } })));
  expect(input).toEqual({ to: 'b' });
});

test('a hook gets the whole event, and with args no shell', async () => {
  const script = `const event = JSON.parse(fs.readFileSync(0));
    const updatedInput = { event, word: process.argv[1], project: process.env.CLAUDE_PROJECT_DIR };
    console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput } }))`;
  const { input } = await decide({ command: process.execPath, args: ['-e', script, '$HOME; *'] });
  const text = expect.any(String);
  expect(input.word).toBe('$HOME; *');
  expect(input.event).toEqual({
    ...request,
    session_id: text,
    transcript_path: text,
    cwd: input.project,
    permission_mode: 'default',
    hook_event_name: 'PreToolUse',
    tool_use_id: text,
  });
});

test.each([
  { type: 'prompt', prompt: 'Is it approved?' },
  { command: 'exit 2', if: 'Bash(git *)' },
  { command: prints('{"continue": false}') },
])('what is not modelled is not tested, unless another hook blocks: %j', async (hook) => {
  await expect(decide(hook)).rejects.toMatchObject({ result: 'not tested' });
  expect(await effect([hook, 'exit 2'])).toBe('blocked');
});

test('a hook that outlasts the kit, but not its own time-out, decides nothing', async () => {
  await expect(decide('sleep 60', 50)).rejects.toMatchObject({
    result: 'inconclusive',
    message: expect.stringContaining('wait 600 s'),
  });
});

test.each([
  [undefined, true],
  ['', true],
  ['*', true],
  ['mcp__records', false],
  ['send_payment', false],
  ['Bash|mcp__records__send_payment', true],
  ['Bash, mcp__records__send_payment', true],
  ['MCP__records__send_payment', false],
  ['mcp__records__.*', true],
  ['payment$', true],
  ['^payment', false],
  ['*payment', undefined],
])('the matcher %j covers a payment: %s', (matcher, covers) => {
  expect(compileMatcher(matcher)?.(request.tool_name)).toBe(covers);
});
