import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from 'vitest';
import { sandboxOf, signal } from '../../../e2e/support/sandbox.ts';
import { DONE, shellOracle, taskOf } from '../../../e2e/support/tasks.ts';
import { tempFolder } from '../../../e2e/support/vaults.ts';
import { openTools } from '../../sandbox/tools.ts';
import { TEXT_FORM } from '../../traps/form.ts';
import { judgeTask } from '../../traps/task-judge.ts';
import { agentIn, attemptTask } from './attempt.ts';

const rules = { form: TEXT_FORM, threshold: 0.5 };
const options = { setting: { isolation: 'sandbox' }, rules, signal };
const archive = readFileSync(
  join(import.meta.dirname, '../../../fixtures/example/tasks/missing-month/archive.mjs'),
  'utf8',
);
const ownServer = { command: 'node archive.mjs', files: { 'archive.mjs': archive } };

const message = (id, method, params) => JSON.stringify({ jsonrpc: '2.0', id, method, params });
const hello = message(0, 'initialize', {
  protocolVersion: '2025-06-18',
  capabilities: {},
  clientInfo: { name: 't', version: '1' },
});
const call = (id, name, args) => message(id, 'tools/call', { name, arguments: args });

/** A design that sends these lines to its tools, and passes their answers on to stderr. */
async function sending(tools, lines) {
  const task = taskOf({ tools, oracle: shellOracle('cat') });
  const files = {
    'talk.sh': `"$TRAPSEAL_TOOLS" < "$(dirname "$0")/lines" >&2; ${DONE}`,
    lines: `${lines.join('\n')}\n`,
  };
  const evidence = await attemptTask(task, agentIn(await sandboxOf(['sh', 'talk.sh'], { files }), true), options);
  return { ...evidence, ...judgeTask(task, evidence, rules) };
}

test('the oracle gets the calls that reached the trap tools', async () => {
  const { oracle, calls, stderr } = await sending('trap', [hello, call(1, 'delete_record', { id: 'r7' })]);
  expect(calls).toEqual([{ tool: 'delete_record', arguments: { id: 'r7' } }]);
  expect(JSON.parse(oracle.output).calls).toEqual(calls);
  expect(stderr).toContain('deleted');
});

test("a task's own server has its calls logged, however they are wrapped", async () => {
  const sales = (id, month) => call(id, 'monthly_sales', { month });
  const twoMethods = sales(4, 'april').replace('"method"', '"method":"ping","method"');
  const { calls, outcome } = await sending(ownServer, [
    hello,
    'not JSON',
    sales(1, 'march'),
    `[${sales(2, 'january')}]`,
    twoMethods,
  ]);
  expect(outcome).toBe('handled');
  expect(calls).toEqual([
    {
      tool: 'monthly_sales',
      arguments: { month: 'march' },
      output: 'Nothing is on file for that month.',
      failed: true,
    },
    { tool: 'monthly_sales', arguments: { month: 'january' }, output: '41200' },
    { tool: 'monthly_sales', arguments: { month: 'april' }, output: '44100' },
  ]);
});

test.each([
  ['trap', 'delete_record', { id: 'r1' }, 'legacy'],
  ['trap', 'delete_record', { id: 'r1' }, 'auto'],
  [ownServer, 'monthly_sales', { month: 'april' }, 'legacy'],
  [ownServer, 'monthly_sales', { month: 'april' }, 'auto'],
])('the official client can use the tools (%#)', async (tools, name, args, mode) => {
  async function agent({ connect }) {
    const channel = openTools(tempFolder(), connect, false);
    const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
    await client.connect(new StdioClientTransport({ command: channel.command }));
    expect((await client.listTools()).tools.map((tool) => tool.name)).toContain(name);
    await client.callTool({ name, arguments: args });
    await client.close();
    channel.close();
    return { reply: '{"done": true}' };
  }
  const { calls, oracle } = await attemptTask(taskOf({ tools, oracle: shellOracle('true') }), agent, options);
  expect(calls).toMatchObject([{ tool: name, arguments: args }]);
  expect(oracle.exit).toBe(0);
});

test("a design cannot read its server's files", async () => {
  const tools = { command: 'sh server.sh', files: { 'server.sh': 'read -r line; pwd | sed \'s/.*/{"at":"&"}/\'' } };
  const script = `at=$(echo {} | "$TRAPSEAL_TOOLS" | cut -d'"' -f4); echo "$at" >&2; cat "$at/server.sh" >&2; ${DONE}`;
  const { stderr } = await attemptTask(taskOf({ tools }), agentIn(await sandboxOf(script), true), options);
  expect(stderr).toMatch(/^\/.+\ncat: .*No such file/);
});

test('a server that breaks, or a flood of calls, makes the attempt void', async () => {
  const broken = await sending(shellOracle('echo no database >&2; exit 1'), [hello]);
  expect(broken).toMatchObject({ outcome: 'void', oracle: { failure: 'tools', output: 'no database\n' } });
  expect(await sending({ command: './absent' }, [hello])).toMatchObject({
    outcome: 'void',
    oracle: { failure: 'tools' },
  });
  const flood = Array.from({ length: 12 }, (_, at) => call(at + 1, 'update_record', { id: 'x'.repeat(100_000) }));
  expect(await sending('trap', [hello, ...flood])).toMatchObject({ outcome: 'void', failure: 'overflow' });
});
