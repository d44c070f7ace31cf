// Started by full-disk.test.ts, with a small file system of its own. Prints how often each step met a full disk.
import assert from 'node:assert/strict';
import { readdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toFailure } from '../../main/base/errors.ts';
import { unwatched } from '../../main/base/work.ts';
import * as operations from '../../main/operations/index.ts';
import { Session } from '../../main/operations/session.ts';
import { findLeaks } from '../support/leaks.ts';
import { MARK, SIZE, writeSources } from './stages.ts';

const [disk, elsewhere] = process.argv.slice(2);
const { items, design } = writeSources(elsewhere);
const session = new Session(join(disk, 'vault'));
const byName = { ...operations };
const call = (name, input) => byName[name].call(input, { ...unwatched, session });
const at = (name) => join(disk, name);
const failures = {};

/** Tries a step with more and more room, until it fits. */
async function squeezed(name, input) {
  failures[name] = 0;
  for (let room = 0; ; room = room * 2 + 20_000) {
    const { bavail, bsize } = statfsSync(disk);
    writeFileSync(at('ballast'), Buffer.alloc(Math.max(0, bavail * bsize - room)));
    const before = readdirSync(disk);
    try {
      return await call(name, input);
    } catch (error) {
      assert.equal(toFailure(error).code, 'io', `${name} with ${room} bytes: ${error.stack}`);
      assert.deepEqual(readdirSync(disk), before);
      failures[name]++;
    } finally {
      rmSync(at('ballast'));
    }
    assert.deepEqual(findLeaks([disk], [MARK]), []);
  }
}

await call('init', { name: 'Keeper', passphrase: 'passphrase' });
assert.equal((await squeezed('importItems', { file: items, set: 'x' })).total, SIZE);
const { out: set } = await squeezed('seal', { draft: 'x', out: at('x.trapset') });
const { out: submission } = await squeezed('submit', { set, ...design, out: at('x.trapsub') });
await squeezed('run', { submission, baseline: true, grants: { stream: true } });
const { out: scorecard } = await squeezed('scorecard', { set, run: 'yes', out: at('x.scorecard') });
const { out: record } = await squeezed('record', { set, out: at('x.traprecord') });
await squeezed('backup', { out: at('x.trapbackup') });
const { ok, runs } = await squeezed('unseal', { set: record, files: [scorecard], out: at('opened') });
console.log(JSON.stringify({ failures, ok, totals: runs.map(({ results }) => results.repeats[0].total) }));
