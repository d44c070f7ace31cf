import { execFileSync } from 'node:child_process';
import { constants, copyFileSync, mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { folderOf, runOnce, sandboxOf } from '../../e2e/support/sandbox.ts';

afterEach(() => vi.unstubAllEnvs());

const putFirstOnPath = (folder) => vi.stubEnv('PATH', folder + delimiter + process.env.PATH);

test.each([
  [['node', 'main.mjs'], `import { readFileSync } from 'node:fs'; console.log(readFileSync(0, 'utf8'))`],
  [['./main.js'], `#!/usr/bin/env node\nconsole.log(require('fs').readFileSync('/dev/stdin', 'utf8'))`],
  [['python3', 'main.py'], 'import json, ssl, sqlite3, sys; print(sys.stdin.read())'],
  [
    ['python', 'main.py'],
    'import multiprocessing as m\nwith m.get_context("fork").Pool(1) as p: print(p.apply(str, [input()]))',
  ],
  [['sh', 'main.sh'], 'awk "{ print }" /dev/stdin >/dev/stdout'],
  [['bash', 'main.sh'], 'cat <(python3 -c "print(input())" <<<"$(cat)")'],
])('%j works out of the box', async (command, source) => {
  const exit = await runOnce(command, { files: { [command.at(-1)]: source }, stdin: 'é→' });
  expect(exit).toMatchObject({ code: 0, stdout: 'é→\n', stderr: '' });
});

describe('an interpreter under the home folder runs, and the rest of that folder stays closed', () => {
  function homeWith(files = {}) {
    const home = folderOf({ secret: 'secret', ...files });
    vi.stubEnv('HOME', home);
    return home;
  }
  const whereAmI = (home) => `import os, sys; print(sys.prefix, os.path.exists("${home}/secret"))`;
  const makeEnvironment = (path) => execFileSync('python3', ['-m', 'venv', '--without-pip', path]);

  test('as nvm installs it', async () => {
    const home = homeWith();
    const node = join(home, '.nvm/versions/node/v24/bin/node');
    const real = execFileSync('node', ['-p', 'process.execPath'], { encoding: 'utf8' }).trim();
    mkdirSync(dirname(node), { recursive: true });
    symlinkSync(join(real, '../../lib'), join(node, '../../lib'));
    copyFileSync(real, node, constants.COPYFILE_FICLONE);
    putFirstOnPath(dirname(node));
    const script = `node -p 'process.execPath + " " + fs.existsSync("${home}/secret")'`;
    expect((await runOnce(script)).stdout).toBe(`${node} false\n`);
  });

  test("behind pyenv's shim", async () => {
    const home = folderOf({
      secret: 'secret',
      '.pyenv/shims/python3': '#!/bin/sh\nexec "$HOME/.pyenv/versions/3/bin/python3" "$@"',
    });
    makeEnvironment(join(home, '.pyenv/versions/3'));
    vi.stubEnv('HOME', home);
    putFirstOnPath(join(home, '.pyenv/shims'));
    expect((await runOnce(['python3', '-c', whereAmI(home)])).stdout).toBe(`${home}/.pyenv/versions/3 False\n`);
  });

  test("in a virtual environment in the design's folder", async () => {
    const folder = folderOf({});
    const made = await runOnce('python3 -m venv --without-pip .venv', { folder, writable: true });
    expect(made.stderr).toBe('');
    const exit = await runOnce(['.venv/bin/python', '-c', whereAmI(homeWith())], { folder });
    expect(exit.stdout).toMatch(/\.venv False\n$/);
  });
});

test('npm works in a set-up command', async () => {
  const files = {
    'package.json': '{"dependencies":{"own":"file:own"}}',
    'own/package.json': '{"name":"own"}',
    'own/index.js': 'module.exports = 7',
  };
  const folder = folderOf(files);
  expect(await runOnce('npm install --offline --no-audit', { folder, writable: true })).toMatchObject({ code: 0 });
  expect((await runOnce(['node', '-p', 'require("own")'], { folder })).stdout).toBe('7\n');
});

test.each([
  [['no-such-program'], 'is not installed'],
  [['./absent.sh'], 'does not exist'],
  [[], 'There is no command'],
])('%j is refused with its cause', (command, message) => expect(sandboxOf(command)).rejects.toThrow(message));
