import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../../e2e/support/vaults.ts';
import { writeOutputFolder } from './output.ts';
import { scratchName, withScratch } from './scratch.ts';

test('a folder that exists, such as a link to an encrypted disk, is filled with nothing written outside it', async () => {
  const [parent, disk] = [tempFolder(), tempFolder()];
  symlinkSync(disk, join(parent, 'opened'));
  await writeOutputFolder({ out: join(parent, 'opened') }, async (folder) => {
    writeFileSync(join(folder, 'items.jsonl'), 'plain text');
    expect(readdirSync(parent)).toEqual(['opened']);
  });
  expect(readdirSync(disk)).toEqual(['items.jsonl']);
});

test('a folder that fails on the way leaves nothing', async () => {
  const parent = tempFolder();
  for (const out of [parent, join(parent, 'new')]) {
    const failing = writeOutputFolder({ out }, async (folder) => {
      writeFileSync(join(folder, 'items.jsonl'), 'plain text');
      throw new Error('Stopped.');
    });
    await expect(failing).rejects.toThrow('Stopped.');
    expect(readdirSync(parent)).toEqual([]);
  }
});

test('scratch folders are swept only when their process is surely gone', async () => {
  const parent = tempFolder();
  const inAContainer = (tag) => `.trapseal-99999999-${tag}-0123456789ab`;
  const names = [scratchName(process.pid), scratchName(99_999_999), inAContainer('aaaaaaaa'), inAContainer('bbbbbbbb')];
  for (const name of names) mkdirSync(join(parent, name));
  utimesSync(join(parent, names[3]), 0, 0);
  await withScratch(async () => {}, parent);
  expect(names.map((name) => existsSync(join(parent, name)))).toEqual([true, false, true, false]);
});

test('the death of a process takes its scratch folders with it, whatever their path, and nothing else', async () => {
  const parent = join(tempFolder(), 'a\\c b\n*');
  mkdirSync(parent);
  const script = `const { makeScratch } = await import(${JSON.stringify(import.meta.resolve('./scratch.ts'))});
    const [, returned] = [1, 2, 3].map(() => makeScratch(${JSON.stringify(parent)}));
    returned.remove();
    (await import('node:fs')).mkdirSync(returned.path);
    console.log(returned.path);
    process.kill(process.pid, 'SIGKILL');`;
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' });
  await expect.poll(() => readdirSync(parent), { timeout: 30_000 }).toEqual([basename(stdout.trim())]);
});
