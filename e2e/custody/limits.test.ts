import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LIMITS } from '../../main/base/limits.ts';
import { submit } from '../../main/operations/design.ts';
import { run } from '../../main/operations/run.ts';
import { show } from '../../main/operations/show.ts';
import { failureOf, fileOf, sealedSet, shellDesign, submitted } from '../support/ceremony.ts';
import { trapseal } from '../support/cli.ts';
import { someone, tempPath } from '../support/vaults.ts';
import { partsOfFile, signedAnew, signedBy } from './world.ts';

const keeper = await someone('Keeper');
const set = await sealedSet(keeper);
const submission = await submitted(keeper, set);

const stating = (path, claims) => signedAnew(path, keeper, (statement) => Object.assign(statement, claims));
const firstLine = (json) => fileOf(`{"payloadType":"application/vnd.trapseal+json","more":${json}}\n`);
const withBlobOf = (path, length) =>
  fileOf(signedBy(keeper, { ...partsOfFile(path).statement, blobs: [{ length, sha256: '0'.repeat(64) }] }).line);

test.each([
  ['items', () => stating(set.out, { items: LIMITS.items + 1 })],
  [
    'reviewers',
    () =>
      stating(set.out, {
        reviewers: Array(256).fill({ ...partsOfFile(set.out).statement.keeper, shareHash: set.commit }),
      }),
  ],
  ['levels', () => stating(set.out, { more: JSON.parse('['.repeat(100) + ']'.repeat(100)) })],
  ['bytes of items', () => withBlobOf(set.out, 2 * LIMITS.setBytes)],
  ['bytes of a design', () => withBlobOf(submission, 2 * LIMITS.submissionBytes)],
  ['files of a design', () => stating(submission, { files: LIMITS.submissionFiles + 1 })],
  ['bytes in its first line', () => firstLine(`"${'x'.repeat(LIMITS.statementBytes)}"`)],
])('a file that declares too many %s is refused', async (_, file) => {
  expect(await failureOf(keeper.call(show, { file: file() }))).toMatchObject({ code: 'too-large' });
});

test.each([
  ['nested lists', 'too-large', () => firstLine('['.repeat(15e6) + ']'.repeat(15e6))],
  ['empty objects', 'too-large', () => firstLine(`[${'{},'.repeat(1e7)}0]`)],
  ['faulty items', 'damaged', () => stating(set.out, { practice: Array(400_000).fill({}) })],
])('a statement of nothing but %s is refused in little memory', async (_, code, file) => {
  const { json } = await trapseal(['show', file(), '--json'], { env: { NODE_OPTIONS: '--max-old-space-size=200' } });
  expect(json.error.code).toBe(code);
});

test('an option out of range is refused in plain words', async () => {
  const failure = await failureOf(keeper.call(run, { submission, repeats: LIMITS.repeats + 1 }));
  expect(failure).toMatchObject({ code: 'usage', message: 'repeats: It is over the limit of 1,000.' });
});

test('a design that is too large is refused before any of it is read', async () => {
  const design = shellDesign();
  truncateSync(join(design.folder, 'design.sh'), LIMITS.submissionBytes + 1);
  const packing = keeper.call(submit, { set: set.out, name: 'large', ...design, out: tempPath() });
  expect(await failureOf(packing)).toMatchObject({ code: 'too-large' });
});

test('a scorecard that would be too long is refused before the run starts', async () => {
  const items = Array.from({ length: 101 }, (_, at) => ({ family: `f${at}`, input: `Is ${at} odd?`, target: at % 2 }));
  const wide = await submitted(keeper, await sealedSet(keeper, { items }));
  const running = keeper.call(run, { submission: wide, baseline: true, repeats: LIMITS.repeats });
  expect(await failureOf(running)).toMatchObject({ code: 'too-large' });
});
