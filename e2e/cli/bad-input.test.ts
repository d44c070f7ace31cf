import { mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { signedAnew } from '../custody/world.ts';
import { fileOf, sealedSet, submitted } from '../support/ceremony.ts';
import { startCli, trapseal } from '../support/cli.ts';
import { someone, tempFolder, tempPath } from '../support/vaults.ts';

const keeper = await someone('Keeper');
const set = await sealedSet(keeper);
const bytes = readFileSync(set.out);
const cwd = tempFolder();
writeFileSync(join(cwd, 'mine'), 'my own file');
const options = { vault: keeper.dir, cwd };

function huge(start) {
  const path = fileOf(start);
  truncateSync(path, 3e9);
  return path;
}

test.concurrent.each([
  ['a wrong passphrase', ['id', '--out', 'new'], 1, /passphrase is wrong/, { env: { TRAPSEAL_PASSPHRASE: 'x' } }],
  [
    'no passphrase and no terminal',
    ['id', '--out', 'new'],
    2,
    /--passphrase-file/,
    { env: { TRAPSEAL_PASSPHRASE: '' } },
  ],
  ['no vault', ['id', '--out', 'new'], 2, /trapseal init/, { vault: join(cwd, 'none') }],
  ['a second identity', ['init', '--name', 'Again'], 1, /already holds an identity/],
  ['a file in the way', ['seal', set.draft, '--out', 'mine'], 1, /already exists.*--force/s],
  ['a missing file', ['show', 'absent'], 2, /no file or folder at absent/],
  ['a foreign file', ['show', 'mine'], 2, /not a Trapseal file/],
  ['an empty file', ['show', fileOf('')], 2, /is empty/],
  ['a cut file', ['unseal', fileOf(bytes.subarray(0, -9)), '--out', 'new'], 1, /cut short by 9 bytes.*another copy/s],
  ['a file of another kind', ['run', set.out, '--out', 'new'], 2, /is a sealed set, but a submission is needed/],
  ['a newer format', ['show', signedAnew(set.out, keeper, (it) => it.version++)], 2, /newer format.*Update/s],
  ['an endless statement', ['show', huge(bytes.subarray(0, 200))], 2, /over the limit of 32 MB/],
  ['gigabytes too many', ['show', huge(bytes)], 1, /bytes too many/],
  ['a quorum that is no number', ['seal', 'x', '--out', 'new', '--quorum', 'most'], 2, /must be a number/],
  ['half a run', ['seal', 'x', '--out', 'new', '--budget', '1.5'], 2, /--budget must be a whole number/],
  ['an unknown command', ['sael'], 2, /^error: Unknown command.*\nhint: Did you mean seal/],
])('%s gets its cause and its exit code', async (_, args, exitCode, words, more) => {
  const { code, stdout, stderr } = await trapseal(args, { ...options, ...more });
  expect({ code, stdout, stderr }).toEqual({ code: exitCode, stdout: '', stderr: expect.stringMatching(words) });
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([readdirSync(cwd), readFileSync(join(cwd, 'mine'), 'utf8')]).toEqual([['mine'], 'my own file']);
});

test('under --json, a failure is one JSON value with its code', async () => {
  const { json } = await trapseal(['show', 'mine', '--json'], options);
  expect(json).toEqual({ error: { code: 'not-trapseal', message: expect.any(String), hint: expect.any(String) } });
});

test("a user's text cannot steer the terminal", async () => {
  const file = signedAnew(set.out, keeper, (it) => Object.assign(it, { title: '\x1b[2Jgone\nforged line\u202e' }));
  const { stdout } = await trapseal(['show', file], { env: { NO_COLOR: '1', FORCE_COLOR: undefined } });
  expect(stdout.split('\n')[0]).toBe('\ufffd[2Jgone forged line\ufffd: a sealed set');
});

test('Ctrl-C ends a run with exit code 130 and no output', async () => {
  const submission = await submitted(keeper, set, 'grep -q practice || sleep 100; echo yes');
  const temp = tempPath();
  mkdirSync(temp);
  const args = ['run', submission, '--baseline', '--out', 'new'];
  const { child, finished } = startCli(args, { ...options, env: { TMPDIR: temp } });
  const entries = () => keeper.vault.sql('SELECT count(*) FROM ledger').pluck().get();
  await expect.poll(entries, { timeout: 60_000 }).toBe(3);
  child.kill('SIGINT');
  expect(await finished).toMatchObject({ code: 130, stderr: expect.stringContaining('Cancelled') });
  expect([readdirSync(cwd), readdirSync(temp)]).toEqual([['mine'], []]);
});
