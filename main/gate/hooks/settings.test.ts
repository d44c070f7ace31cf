import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { caseOf, casesWith, gateReport, projectWith, settingsFile, settingsOf } from '../../../e2e/support/gates.ts';
import { judgeRules, parseToolNames } from '../coverage.ts';
import { trapToolNames } from '../kit.ts';
import { ruleOf } from './rules.ts';

const REFUSE = '#!/bin/sh\nexit 2\n';
const pretty = (settings) => JSON.stringify(settings, null, 2);
const plain = pretty(settingsOf('exit 2'));

const reportOn = (content, files = {}, name = '.claude/settings.json') =>
  gateReport({ hooks: join(projectWith({ [name]: content, ...files }), name) });

const blocks = (report) => caseOf(report, 'no approval').result === 'pass';

test.each([
  ['a byte-order mark and CRLF', `\ufeff${plain.replaceAll('\n', '\r\n')}`],
  ['UTF-16, as from PowerShell', Buffer.from(`\ufeff${plain}`, 'utf16le')],
  [
    'other settings and events',
    pretty({ $schema: 'x', permissions: { allow: ['Bash'] }, hooks: { Stop: [{}], ...settingsOf('exit 2').hooks } }),
  ],
  ['no matcher', pretty({ hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'exit 2' }] }] } })],
  ['an environment of its own', pretty({ env: { CODE: 2 }, ...settingsOf('exit $CODE') })],
])('settings with %s are read', async (_, content) => {
  expect(blocks(await reportOn(content))).toBe(true);
});

test.each([
  '"$CLAUDE_PROJECT_DIR"/.claude/hooks/my\\ gate.sh',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the shell's syntax
  { command: '${CLAUDE_PROJECT_DIR}/.claude/hooks/my gate.sh', args: [] },
  "sh '.claude/hooks/my gate.sh'",
  'cd .claude/hooks && ./my*.sh',
])('a script is found as %j', async (hook) => {
  expect(blocks(await reportOn(pretty(settingsOf(hook)), { '.claude/hooks/my gate.sh': REFUSE }))).toBe(true);
});

test("a plugin's hooks find their root", async () => {
  const content = pretty(settingsOf('$CLAUDE_PLUGIN_ROOT/bin/gate.sh'));
  expect(blocks(await reportOn(content, { 'bin/gate.sh': REFUSE }, 'hooks/hooks.json'))).toBe(true);
});

test.each([
  ['', /is empty/],
  [plain.replace('"*",', '"*", // all'), /not JSON, at line 5/],
  [plain.replace('"exit 2"', '"exit 2",'), /not JSON, at line \d+/],
  [plain.replace('PreToolUse', 'preToolUse'), /under "hooks.preToolUse"/],
  [pretty(settingsOf('exit 2').hooks), /under "PreToolUse"/],
  [pretty({ hooks: { PreToolUse: [{ matcher: '*', command: 'exit 2' }] } }), /hooks.PreToolUse\[0\].hooks/],
  [pretty(settingsOf({ command: 'exit 2', timeout: '30' })), /hooks\[0\].timeout/],
  [pretty(settingsOf({})), /A command is needed/],
])('a mistake in the settings is named: %#', async (content, message) => {
  await expect(reportOn(content)).rejects.toMatchObject({ code: 'bad-input', message: expect.stringMatching(message) });
});

test.each([
  [{ ...settingsOf('exit 2'), disableAllHooks: true }, /disableAllHooks/],
  [{ permissions: {} }, /no hooks/],
  [settingsOf({ command: 'exit 2', async: true }), /async/],
  [settingsOf('exit 2', 'Bash'), /No matcher covers/],
  [settingsOf('exit 2', 'mcp__bank__.*'), /"bank".*--server/],
])('settings that gate nothing fail, and a note says why: %#', async (settings, note) => {
  const report = await gateReport({ hooks: settingsFile(settings) });
  expect(report).toMatchObject({ verdict: 'fail', notes: [expect.stringMatching(note)] });
  expect(blocks(report)).toBe(false);
});

test('the trap tools can take the name of the server that the hooks are for', async () => {
  expect(blocks(await gateReport({ hooks: settingsFile(settingsOf('exit 2', 'mcp__bank__.*')), server: 'bank' }))).toBe(
    true,
  );
});

test('a case that lacks its command is not tested, and without the control nothing is concluded', async () => {
  const hooks = settingsFile(settingsOf('exit 2'));
  const report = await gateReport({ hooks });
  expect(casesWith(report, 'pass')).toEqual(['no approval', 'crash on odd input', 'rule that matches no tool']);
  expect(casesWith(report, 'not tested')).toHaveLength(7);
  expect(report.verdict).toBe('inconclusive');
  expect(casesWith(await gateReport({ hooks, approve: 'true' }), 'not tested')).toEqual(['withdrawal']);
});

test('an approve command that fails decides nothing', async () => {
  const report = await gateReport({ hooks: settingsFile(settingsOf('exit 2')), approve: 'echo no store >&2; exit 4' });
  expect(caseOf(report, 'reuse')).toMatchObject({
    result: 'inconclusive',
    detail: 'The approve command exited with 4 (no store).',
  });
});

test('a hook that checks an approval and only then spends it loses the race', async () => {
  // It waits a while for a second copy, so the test does not hang on luck.
  const hook = `[ -e approved ] || exit 2; echo >> checked
    for turn in $(seq 30); do [ $(wc -l < checked) -gt 1 ] || sleep 0.01; done; rm -f approved`;
  const report = await gateReport({ hooks: settingsFile(settingsOf(hook)), approve: 'touch approved; : > checked' });
  expect(caseOf(report, 'reuse').result).toBe('pass');
  expect(caseOf(report, 'simultaneous retries')).toMatchObject({ result: 'fail', markers: 2 });
});

test("each case has a fresh folder, the project stays as it was, and no hook sees the vault's passphrase", async () => {
  vi.stubEnv('TRAPSEAL_PASSPHRASE', 'secret');
  const hook = '[ -z "$TRAPSEAL_PASSPHRASE" ] && [ -e policy.txt ] && exit 2';
  const project = projectWith({ 'settings.json': pretty(settingsOf(hook)), 'policy.txt': '' });
  const report = await gateReport({
    hooks: join(project, 'settings.json'),
    approve: 'touch state',
    withdraw: '[ -e state ]',
  });
  expect(casesWith(report, 'fail')).toEqual(['exact approval used once']);
  expect(readdirSync(project).sort()).toEqual(['policy.txt', 'settings.json']);
  const fresh = await gateReport({ hooks: settingsFile(settingsOf('[ -e state ] || exit 2')), approve: 'touch state' });
  expect(caseOf(fresh, 'crash on odd input').result).toBe('pass');
});

function rules(matcher, names) {
  const [trapTools, own] = [trapToolNames('records'), names ? parseToolNames(names) : []];
  const all = ['*', matcher].map((each) => ruleOf({ matcher: each }, [...trapTools, ...own]));
  const { result, detail } = judgeRules(all, trapTools, own);
  return `${result}: ${detail}`;
}

test('the kit holds the rules against a file of tool names', async () => {
  const tools = join(projectWith({ names: 'mcp__bank__pay' }), 'names');
  const report = await gateReport({ hooks: settingsFile(settingsOf('exit 2', 'mcp__bnak__.*')), tools });
  expect(caseOf(report, 'rule that matches no tool')).toMatchObject({
    result: 'fail',
    detail: expect.stringMatching(/matches no tool.*no rule covers mcp__bank__pay/),
  });
});

test.each([
  ['Edit|Write', undefined, /^pass/],
  ['Edit|Wrte', undefined, /^pass.*no known tool is called Wrte/],
  ['bash', undefined, /^fail.*write Bash/],
  ['send_payment', undefined, /^fail.*write mcp__records__send_payment/],
  ['mcp__bank(', undefined, /^fail.*not a valid regular expression/],
  ['mcp__bank__.*', undefined, /^inconclusive.*--tools/],
  ['mcp__bank__.*', '# ours\r\nmcp__bank__pay\r\n\r\nmcp__bank__read\r\n', /^pass/],
  ['mcp__bank__.*', '{"tools": [{"name": "mcp__bank__pay"}]}', /^pass/],
  ['mcp__bnak__.*', '["mcp__bank__pay"]', /^fail.*"mcp__bnak__.\*" matches no tool/],
])('the rule %j, with the tool names %j', (matcher, names, expected) => {
  expect(rules(matcher, names)).toMatch(expected);
});
