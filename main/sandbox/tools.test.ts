import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runOnce, sandboxOf, signal } from '../../e2e/support/sandbox.ts';
import { makeWorkspace } from './workspace.ts';

const shouting = (prefix) => (connection) =>
  connection.on('data', (said) => connection.write(prefix + `${said}`.toUpperCase())).on('end', () => connection.end());

describe.each(['sandbox', 'unsandboxed'])('%s', (isolation) => {
  test('each process reaches its own tools, as often as it likes and with no environment', async () => {
    const script = 'read -r tools; echo one | env -i "$tools"; echo two | "$TRAPSEAL_TOOLS"';
    const sandbox = await sandboxOf(script, { isolation });
    const exits = await Promise.all(
      ['a:', 'b:'].map((name) => sandbox.run((command) => `${command}\n`, { signal, tools: shouting(name) })),
    );
    expect(exits).toMatchObject([
      { code: 0, stdout: 'a:ONE\na:TWO\n', stderr: '' },
      { code: 0, stdout: 'b:ONE\nb:TWO\n', stderr: '' },
    ]);
  });

  test("changes to a workspace last, and the program's own files are still found", async () => {
    const workspace = makeWorkspace([{ path: 'src/a.txt', content: 'start\n' }]);
    const files = { 'edit.sh': 'echo more >>src/a.txt; pwd' };
    const exit = await runOnce(['sh', 'edit.sh'], { files, isolation, start: { workspace } });
    expect(exit).toMatchObject({ code: 0, stdout: `${workspace.path}\n` });
    expect(readFileSync(join(workspace.path, 'src/a.txt'), 'utf8')).toBe('start\nmore\n');
    workspace.remove();
    expect(existsSync(workspace.path)).toBe(false);
  });
});

test("a workspace's files cannot lie outside it", () => {
  expect(() => makeWorkspace([{ path: '../out', content: '' }])).toThrow('outside its folder');
});
