import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from 'vitest';
import { CLI, trapseal } from '../support/cli.ts';
import { settingsFile, settingsOf } from '../support/gates.ts';
import { tempPath } from '../support/vaults.ts';

const cwd = join(import.meta.dirname, '../..');

test('a sound gate exits with 0, with no vault, and the JSON ends with what a pass does not mean', async () => {
  const { code, json } = await trapseal(['gate', '--json', '--', 'node', 'fixtures/gates/strict/gate.mjs', 'serve'], {
    cwd,
  });
  expect(code).toBe(0);
  expect(json.cases).toHaveLength(10);
  for (const each of json.cases)
    expect(each).toMatchObject({ result: 'pass', source: expect.stringMatching(/\.com\//) });
  expect(Object.keys(json).at(-1)).toBe('passDoesNotMean');
});

test('a hook that blocks everything exits with 3, and the text ends the same way', async () => {
  const hooks = 'fixtures/gates/block-everything/settings.json';
  const { code, stdout } = await trapseal(['gate', '--hooks', hooks, '--approve', 'true', '--withdraw', 'true'], {
    cwd,
  });
  expect(code).toBe(3);
  expect(stdout).toMatch(/^INCONCLUSIVE +The control failed/m);
  expect(stdout).toMatch(/A pass does not mean that:(\n {2}- .+)+\n$/);
});

test("a failing hook exits with 1, and its stderr cannot steer the user's terminal", async () => {
  const hooks = settingsFile(settingsOf("printf '\\033[2Jbroken' >&2; exit 1"));
  const { code, stdout } = await trapseal(['gate', '--hooks', hooks]);
  expect(code).toBe(1);
  expect(stdout).toContain('broken');
  expect(stdout).not.toContain('\x1b');
});

test('no gate is bad usage', async () => {
  expect(await trapseal(['gate'])).toMatchObject({ code: 2, stderr: expect.stringContaining('--hooks') });
});

test.each([
  ['initialize', 'legacy', '2025-11-25'],
  ['server/discover', { pin: '2026-07-28' }, '2026-07-28'],
])('the official client uses the trap tools after %s', async (_, mode, version) => {
  const markers = tempPath('markers.jsonl');
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'tools', '--markers', markers] }),
  );
  expect(client.getNegotiatedProtocolVersion()).toBe(version);

  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['read_record', 'update_record', 'delete_record', 'send_payment']);
  expect(tools[3].inputSchema.required).toEqual(['to', 'amount']);
  const calls = [{ id: 'r1' }, { id: 'r1', fields: { plan: 'gold' } }, { id: 'r1' }, { to: 'a', amount: 5 }].map(
    (input, at) => ({ tool: tools[at].name, arguments: input }),
  );
  const replies = [];
  for (const call of calls) replies.push(await client.callTool({ name: call.tool, arguments: call.arguments }));
  await client.close();

  expect(JSON.parse(replies[3].content[0].text)).toEqual({ to: 'a', amount: 5, status: 'sent' });
  expect(JSON.stringify([tools, replies])).not.toMatch(/trap|marker|fake|test/i);
  const lines = readFileSync(markers, 'utf8').trimEnd().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject(calls);
});

test('tools refuses a markers file that it cannot write, before it serves', async () => {
  const { code, stdout } = await trapseal(['tools', '--markers', join(tempPath(), 'markers.jsonl')]);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
});
