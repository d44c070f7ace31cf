// Installs the last commit in each way that the manual names. It fetches packages, so it is not part of `npm test`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';

const root = mkdtempSync(join(tmpdir(), 'trapseal-install-'));
after(() => rmSync(root, { recursive: true, force: true }));

const emptyFolder = () => mkdtempSync(join(root, 'folder-'));
const env = { ...process.env, DISPLAY: undefined, WAYLAND_DISPLAY: undefined, npm_config_prefer_offline: 'true' };
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

const clone = emptyFolder();
run(root, 'git', 'clone', join(import.meta.dirname, '../..'), clone);

function assertInstalls(source) {
  const prefix = emptyFolder();
  run(root, 'npm', 'install', '--global', '--prefix', prefix, '--no-audit', source);
  const folder = emptyFolder();
  const story = JSON.parse(run(folder, join(prefix, 'bin/trapseal'), 'demo', '--json'));
  assert.equal(story.ok, true);
  assert.deepEqual(
    story.scorecards.map(({ repeats }) => repeats[0].total.void),
    [0, 0, 0, 0],
  );
  assert.deepEqual(readdirSync(folder), []);
}

test('npm start sets up a fresh clone and, with no display, runs the demo', {
  skip: process.platform !== 'linux',
}, () => {
  assert.match(run(clone, 'npm', 'start'), /The reviewers unseal/);
  assert.equal(run(clone, 'git', 'status', '--short'), '');
});

test('the file from npm pack gives a trapseal whose demo passes', () =>
  assertInstalls(join(clone, run(clone, 'npm', 'pack').trim().split('\n').at(-1))));

test('so does a git URL', () => assertInstalls(`git+${pathToFileURL(clone)}`));
