import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unwatched } from '../../main/base/work.ts';
import { generateKeys } from '../../main/custody/identity.ts';
import { remember } from '../../main/custody/known-people.ts';
import { settleTerms } from '../../main/custody/terms.ts';
import { backup, restore } from '../../main/operations/backup.ts';
import { checkDraft } from '../../main/operations/check.ts';
import { record } from '../../main/operations/custody.ts';
import { changePassphrase, unlock } from '../../main/operations/identity.ts';
import { importItems } from '../../main/operations/import.ts';
import { writeIdentity } from '../../main/operations/people.ts';
import { run } from '../../main/operations/run.ts';
import { Session } from '../../main/operations/session.ts';
import { unseal } from '../../main/operations/test-day.ts';
import { verify } from '../../main/operations/verify.ts';
import { connect, databasePath } from '../../store/database.ts';
import { migrate } from '../../store/migrations.ts';
import { failureOf, fileOf, jsonLines, SEALED_TEXTS, sealedSet, submitted } from '../support/ceremony.ts';
import { trapseal } from '../support/cli.ts';
import { findLeaks } from '../support/leaks.ts';
import { PASSPHRASE, someone, tempPath } from '../support/vaults.ts';

test('a restored vault has all that was backed up, and its ledger shows the fork', async () => {
  const keeper = await someone('Keeper');
  const set = await sealedSet(keeper);
  const runs = async (name) =>
    (
      await keeper.call(run, {
        submission: await submitted(keeper, set, 'echo yes', { name }),
        baseline: true,
        out: tempPath(),
      })
    ).out;
  const before = await runs('before');
  const { out: file } = await keeper.call(backup, { out: tempPath() });
  const after = await runs('after');
  expect(findLeaks([file], SEALED_TEXTS)).toEqual([]);

  const session = new Session(tempPath('restored'));
  const call = (operation, input) => operation.call(input, { ...unwatched, session });
  expect(await failureOf(call(restore, { file, passphrase: 'wrong' }))).toMatchObject({ code: 'wrong-passphrase' });
  expect(existsSync(session.dir)).toBe(false);
  expect(await failureOf(keeper.call(restore, { file, passphrase: PASSPHRASE }))).toMatchObject({ code: 'exists' });
  await call(restore, { file, passphrase: PASSPHRASE });
  await call(unlock, { passphrase: PASSPHRASE });

  const { out } = await call(record, { set: set.commit, out: tempPath() });
  const { files } = await call(verify, { files: [out, before, after] });
  expect(files.map(({ ok }) => ok)).toEqual([true, true, false]);
  expect(files[2].failure.message).toMatch(/dropped.*restored from a backup/);
  const opened = await call(unseal, { set: out, out: tempPath() });
  expect(opened.runs.map(({ design }) => design)).toEqual(['before']);
  expect(readFileSync(join(opened.out, 'report.html'), 'utf8')).toContain('It forks at entry');
  session.lock();
});

test('after a change of passphrase, nothing that the old one opens is left', async () => {
  const owner = await someone();
  const oldBox = owner.vault.backupKeys().wrapped.box;
  expect(await failureOf(owner.call(changePassphrase, { current: 'wrong', next: 'new' }))).toMatchObject({
    code: 'wrong-passphrase',
  });
  await owner.call(changePassphrase, { current: PASSPHRASE, next: 'new' });
  for (const file of ['vault.db', 'vault.db-wal'])
    expect(readFileSync(join(owner.dir, file)).includes(oldBox)).toBe(false);
  expect(await failureOf(owner.call(unlock, { passphrase: PASSPHRASE }))).toMatchObject({ code: 'wrong-passphrase' });
  await owner.call(unlock, { passphrase: 'new' });
  expect(owner.session.unlocked).toBe(true);
});

test('a public key that was swapped in a locked vault is noticed', async () => {
  const owner = await someone();
  const colleague = generateKeys('Colleague').person;
  remember(owner.vault, colleague);
  expect((await settleTerms(owner.vault, { keeper: 'Colleague' })).keeper).toEqual(colleague);
  owner.vault.sql('UPDATE people SET person = ?').run(JSON.stringify(generateKeys('Colleague').person));
  expect(await failureOf(settleTerms(owner.vault, { keeper: 'Colleague' }))).toMatchObject({ code: 'damaged' });

  owner.vault.sql('UPDATE owner SET person = ?').run(JSON.stringify({ ...owner.person, boxKey: '1'.repeat(64) }));
  await owner.call(unlock, { passphrase: PASSPHRASE });
  expect(await failureOf(owner.call(writeIdentity, { out: tempPath() }))).toMatchObject({ code: 'damaged' });
});

test('a newer vault is refused untouched', async () => {
  const owner = await someone();
  owner.vault.db.pragma('user_version = 99');
  owner.session.lock();
  const bytes = readFileSync(databasePath(owner.dir));
  const { code, stderr } = await trapseal(['id', '--out', tempPath()], { vault: owner.dir });
  expect([code, stderr]).toEqual([2, expect.stringContaining('Update Trapseal')]);
  expect(readFileSync(databasePath(owner.dir))).toEqual(bytes);
});

test('migrations run in order, once, and all or not at all', () => {
  const db = connect(':memory:');
  const steps = ['CREATE TABLE notes (n)', 'INSERT INTO notes VALUES (1)'];
  migrate(db, steps.slice(0, 1));
  expect(() => migrate(db, [...steps, 'NOT SQL'])).toThrow();
  migrate(db, steps);
  migrate(db, steps);
  expect([db.prepare('SELECT n FROM notes').all(), db.pragma('user_version', { simple: true })]).toEqual([
    [{ n: 1 }],
    2,
  ]);
});

test('several processes write to one vault at once', async () => {
  const owner = await someone();
  const batch = (name) =>
    fileOf(jsonLines(Array.from({ length: 300 }, (_, n) => ({ input: `${name} ${n}`, target: 'yes' }))), 'items.jsonl');
  const others = ['a', 'b'].map((name) => trapseal(['import', batch(name), '--set', 'shared'], { vault: owner.dir }));
  let [mine, going] = [0, true];
  const ended = Promise.all(others).finally(() => {
    going = false;
  });
  do {
    await owner.call(importItems, {
      file: fileOf(`{"input":"mine ${mine++}","target":"no"}`, 'one.jsonl'),
      set: 'shared',
    });
    await new Promise((resolve) => setTimeout(resolve, 20));
  } while (going);
  expect((await ended).map(({ code, stderr }) => code || stderr)).toEqual(['', '']);
  expect((await owner.call(checkDraft, { draft: 'shared' })).items).toBe(600 + mine);
});
