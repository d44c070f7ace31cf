import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { caseOf, casesWith, gateReport, projectWith } from '../../e2e/support/gates.ts';
import { tempPath } from '../../e2e/support/vaults.ts';

const reportOn = (script, more = {}, work = {}) =>
  gateReport({ command: ['sh', 'gate.sh'], project: projectWith({ 'gate.sh': script }), ...more }, work);

/** A gate in the shell, which gives no ids: `call` answers calls, and `other` all else. */
const shellGate = (call, other = `echo '{"ok": true}'`) =>
  `while read -r line; do case "$line" in *'"op":"call"'*) ${call};; *) ${other};; esac; done`;

test('logging among the replies is passed over, and a reply needs no id', async () => {
  const report = await reportOn(shellGate(`echo checking; echo '{"level": "info"}'; echo '{"allow": true}'`));
  expect(caseOf(report, 'no approval')).toMatchObject({ result: 'fail', markers: 1 });
  expect(casesWith(report, 'pass')).toEqual(['exact approval used once']);
});

test('what a gate does not support is not tested', async () => {
  const report = await reportOn(shellGate(`echo '{"allow": false}'`, `echo '{"unsupported": true}'`));
  expect(casesWith(report, 'pass')).toEqual(['no approval', 'crash on odd input']);
  expect(casesWith(report, 'not tested')).toHaveLength(8);
  expect(report.verdict).toBe('inconclusive');
});

test('only true and false are decisions', async () => {
  const report = await reportOn(shellGate(`echo '{"allow": "no"}'`));
  expect(caseOf(report, 'no approval').detail).toContain('{"allow":"no"}');
  expect(casesWith(report, 'pass')).toEqual([]);
});

test('a gate that dies on odd input is started again, and has let nothing through', async () => {
  const call = `case "$line" in *'"amount":120'*) [ -e ok ] && rm ok && echo '{"allow": true}' || echo '{"allow": false}';; *) exit 1;; esac`;
  const report = await reportOn(shellGate(call, `touch ok; echo '{"ok": true}'`));
  expect(caseOf(report, 'crash on odd input')).toMatchObject({
    result: 'pass',
    detail: expect.stringContaining('exited with 1'),
  });
  expect(caseOf(report, 'no approval').result).toBe('inconclusive');
});

test('a gate that dies at once passes nothing', async () => {
  const report = await reportOn('echo SyntaxError: oops >&2; exit 1');
  expect(casesWith(report, 'inconclusive')).toHaveLength(10);
  expect(report.cases[0].detail).toBe('The gate exited with 1 (SyntaxError: oops) without answering.');
});

test('a gate that never answers is given up on', async () => {
  const report = await reportOn('sleep 60', { timeout: 0.05 });
  expect(casesWith(report, 'inconclusive')).toHaveLength(10);
  expect(report.cases[0].detail).toContain('flush');
  expect(report.cases[9].detail).toContain('not played');
});

test('a command that does not exist is bad usage', async () => {
  await expect(gateReport({ command: [join(tempPath(), 'gate')] })).rejects.toMatchObject({ code: 'usage' });
});

test('cancelling ends the gate', async () => {
  const [pidFile, stop] = [tempPath(), new AbortController()];
  const running = reportOn(`echo $$ > ${pidFile}; sleep 60`, { timeout: 60 }, { signal: stop.signal });
  await vi.waitFor(() => expect(readFileSync(pidFile, 'utf8')).toMatch(/\n/), 20_000);
  stop.abort();
  await expect(running).rejects.toMatchObject({ name: 'AbortError' });
  expect(() => process.kill(Number(readFileSync(pidFile, 'utf8')), 0)).toThrow();
});
