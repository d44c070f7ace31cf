import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { failureOf } from '../../e2e/support/ceremony.ts';
import { folderOf } from '../../e2e/support/sandbox.ts';
import { someone } from '../../e2e/support/vaults.ts';
import { readTask } from '../operations/draft-tasks.ts';
import { importItems } from '../operations/import.ts';

const sealer = await someone();
let drafts = 0;

async function imported(fields, prepare = () => {}) {
  const set = `items:\n  - {kind: task, id: one, input: Do it., ${fields}}\n`;
  const folder = folderOf({ 'set/set.yaml': set, 'set/start/src/run.sh': 'true', private: 'not for the set' });
  prepare(folder);
  const draft = `draft-${++drafts}`;
  await sealer.call(importItems, { file: join(folder, 'set/set.yaml'), set: draft });
  return (await sealer.call(readTask, { draft, key: 0 })).task;
}

test('folders and inline files are laid over each other, and keep their executable bit', async () => {
  const task = await imported('files: [start, {n: 007, go: {text: x, executable: true}}]');
  expect(task.files).toEqual({
    'src/run.sh': { text: 'true', executable: true },
    n: '007',
    go: { text: 'x', executable: true },
  });
});

test('a set file cannot pull in what lies outside its folder', async () => {
  const link = (name) => (folder) => symlinkSync(join(folder, 'private'), join(folder, 'set', name));
  expect((await failureOf(imported('files: ../private'))).message).toMatch(/lies outside/);
  expect((await failureOf(imported('files: door', link('door')))).message).toMatch(/lies outside/);
  expect((await failureOf(imported('files: start', link('start/door')))).message).toMatch(/is a link/);
  expect((await failureOf(imported('files: {../out: x}'))).message).toMatch(/inside the folder/);
});

test('a field of the wrong shape is told the right one', async () => {
  expect((await failureOf(imported('oracle: sh check.sh'))).hint).toMatch(/command: python3 check\.py/);
});
