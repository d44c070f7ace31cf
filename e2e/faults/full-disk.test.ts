import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/vaults.ts';
import { SIZE } from './stages.ts';

test.skipIf(process.platform !== 'linux')('a full disk stops each step cleanly, and nothing is lost', async () => {
  const disk = tempFolder();
  const smallDisk = ['--dev-bind', '/', '/', '--size', '40000000', '--tmpfs', disk];
  const scenario = [process.execPath, join(import.meta.dirname, 'on-a-small-disk.ts'), disk, tempFolder()];
  const { failures, ok, totals } = JSON.parse((await promisify(execFile)('bwrap', [...smallDisk, ...scenario])).stdout);
  expect(Object.keys(failures).filter((step) => failures[step] === 0)).toEqual([]);
  expect(ok).toBe(true);
  expect(totals).toMatchObject([{ items: SIZE, handled: SIZE / 2, void: 0 }]);
});
