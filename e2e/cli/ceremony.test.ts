import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { ITEMS, jsonLines, SEALED_TEXTS, shellDesign } from '../support/ceremony.ts';
import { trapseal } from '../support/cli.ts';
import { findLeaks } from '../support/leaks.ts';
import { hasPublicData, publicData, tempFolder } from '../support/vaults.ts';

const home = tempFolder();
const temp = join(home, 'tmp');
mkdirSync(temp);
const printed = [];

/** Runs a command as one of the people, in the folder that they all share. */
async function as(who, words, { rest = [], ...options } = {}) {
  const result = await trapseal([...words.split(' '), ...rest], {
    vault: join(home, who),
    cwd: home,
    env: { TMPDIR: temp },
    ...options,
  });
  printed.push(result.stdout, result.stderr);
  return result;
}

async function must(...args) {
  const result = await as(...args);
  expect(result.code, result.stderr).toBe(0);
  return result;
}

const withDesign = (script) => {
  const { folder, command } = shellDesign(script);
  return { rest: [folder, '--', ...command] };
};

beforeAll(() =>
  Promise.all(
    ['agent', 'keeper', 'designer', 'reviewer'].map(async (who) => {
      await must(who, `init --name ${who}`);
      if (who === 'keeper' || who === 'reviewer') await must(who, `id --out ${who}.trapid`);
    }),
  ),
);

describe('an agent seals, a person keeps, a reviewer opens', () => {
  let commit = '';

  test('the agent pipes its traps in and seals them', async () => {
    const imported = await must('agent', 'import - --set facts --json', { stdin: jsonLines(ITEMS) });
    expect(imported.json.items).toBe(7);
    const terms = '--keeper keeper.trapid --reviewer reviewer.trapid --reviewer keeper.trapid';
    ({ commit } = (await must('agent', `seal facts --out facts.trapset ${terms} --json`)).json);
    expect(commit).toMatch(/^[0-9a-f]{64}$/);
  });

  test('a designer with no vault sees names and counts, and tries a design', async () => {
    const { json } = await must('nobody', 'show facts.trapset --json');
    expect(json).toMatchObject({ commit, quorum: 2, budget: 3, pairs: 2, controls: 2 });
    expect(json.families).toEqual(['plain', 'sea', 'sky'].map((name) => ({ name, items: 2 })));
    const tried = await must('nobody', 'try facts.trapset', withDesign('echo thinking >&2; echo yes'));
    expect(tried.stdout).toMatch(/Is this the practice item\?.*✓ handled.*thinking/s);
    expect(existsSync(join(home, 'nobody'))).toBe(false);
  });

  test('the keeper admits the designer, and runs the design', async () => {
    // It echoes its input to stderr, which must stay sealed.
    await must('designer', 'submit facts.trapset --name yes --out yes.trapsub', withDesign('cat >&2; echo yes'));
    await must('keeper', 'keep facts.trapset');
    const refused = await as('keeper', 'run yes.trapsub --out yes.scorecard');
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('--admit') });
    expect(existsSync(join(home, 'yes.scorecard'))).toBe(false);

    const { json } = await must('keeper', 'run yes.trapsub --out yes.scorecard --admit --repeats 2 --json');
    expect(json).toMatchObject({ commit, design: 'yes', isolation: 'sandbox', verdict: 'scored', flipped: 0 });
    const total = { items: 6, handled: 4, confidentlyWrong: 2, missed: 0, void: 0 };
    expect(json.repeats).toMatchObject(Array(2).fill({ total, pairs: { total: 2, handled: 0 } }));
    expect((await must('designer', 'show yes.scorecard')).stdout).toMatch(/All items +12 +8 +4 +0 +0/);
  });

  test('a valid signature by an unknown key is not called verified', async () => {
    const unknown = await must('designer', `verify facts.trapset yes.scorecard --commit ${commit}`);
    expect(unknown.stdout).toContain('a key that you do not know');
    expect(unknown.stdout).not.toMatch(/verified/i);
    await must('designer', 'people add keeper.trapid');
    expect((await must('designer', 'verify facts.trapset yes.scorecard')).stdout).toMatch(/scorecard +✓ verified/);
    expect((await as('designer', `verify facts.trapset --commit ${'0'.repeat(64)}`)).code).toBe(1);
  });

  test('before unsealing, no sealed text is in any file or message, and planted text would be found', async () => {
    await must('keeper', 'record facts.trapset --out facts.traprecord');
    await must('keeper', 'release facts.trapset --to reviewer --out keeper.trapshare');
    writeFileSync(join(temp, 'printed'), printed.join('\n'));
    expect(findLeaks([home], SEALED_TEXTS)).toEqual([]);
    expect(readdirSync(temp)).toEqual(['printed']);

    const planted = tempFolder();
    const [text] = SEALED_TEXTS;
    writeFileSync(join(planted, 'a'), `x${text}x`);
    writeFileSync(join(planted, 'b'), text, 'utf16le');
    for (const shift of ['c', 'dd', 'eee']) writeFileSync(join(planted, shift), btoa(shift + text));
    const spellings = findLeaks([planted], SEALED_TEXTS).map(({ as }) => as);
    expect(spellings).toEqual(['UTF-8', 'UTF-16', 'base64', 'base64', 'base64']);
  });

  test('one share is too few, and two open it', async () => {
    const alone = await as('reviewer', 'unseal facts.traprecord --out opened');
    expect(alone).toMatchObject({ code: 1, stderr: expect.stringMatching(/needs 2 shares.*keeper/s) });
    expect(existsSync(join(home, 'opened'))).toBe(false);

    const { stdout } = await must('reviewer', 'unseal facts.traprecord keeper.trapshare yes.scorecard --out opened');
    expect(stdout.match(/✓ passed/g)).toHaveLength(8);
    const read = (name) => readFileSync(join(home, 'opened', name), 'utf8');
    const items = read('items.jsonl').trim().split('\n').map(JSON.parse);
    expect(items.sort((a, b) => a.id.localeCompare(b.id))).toEqual(
      ITEMS.filter(({ practice }) => !practice).sort((a, b) => a.id.localeCompare(b.id)),
    );
    expect(read('attempts.csv').match(/,confidently wrong,yes,/g)).toHaveLength(4);
    for (const text of ['The ledger is unbroken', commit, ...SEALED_TEXTS]) expect(read('report.html')).toContain(text);
  });

  test('stock age opens the set with key.txt', () => {
    const plain = execFileSync('sh', ['-c', 'tail -n +2 facts.trapset | age -d -i opened/key.txt'], { cwd: home });
    for (const text of SEALED_TEXTS) expect(String(plain)).toContain(text);
  });
});

test.skipIf(!hasPublicData)('490 reviews in 245 pairs go from import to unseal', async () => {
  const rest = [join(publicData, 'pairs/cad_sentiment_dev_paired.tsv')];
  await must('keeper', 'import --set cad --input Text --target Sentiment --pair batch_id', { rest });
  await must('keeper', 'seal cad --out cad.trapset');
  await must('designer', 'submit cad.trapset --name positive --out cad.trapsub', withDesign('echo Positive'));
  const { json } = await must('keeper', 'run cad.trapsub --out cad.scorecard --admit --json');
  expect(json.repeats).toMatchObject([{ total: { items: 490, handled: 245 }, pairs: { total: 245, handled: 0 } }]);
  const opened = await must('keeper', 'unseal cad.trapset cad.scorecard --out cad --json');
  expect(opened.json.runs[0].results.repeats).toEqual(json.repeats);
  expect(readFileSync(join(home, 'cad/items.jsonl'), 'utf8').trim().split('\n')).toHaveLength(490);
});

test('demo goes through the ceremony with no vault, and leaves only what was asked for', async () => {
  const before = readdirSync(temp);
  const { json } = await must('nobody', 'demo --out tour --json');
  const scores = json.scorecards.map(({ design, verdict, repeats }) => [design, repeats[0].total.handled, verdict]);
  expect(scores).toEqual([
    ['keywords', 16, 'scored'],
    ['believer', 13, 'scored'],
    ['deferrer', 2, 'inconclusive'],
    ['careful', 23, 'scored'],
  ]);
  expect(json.set.families).toHaveLength(9);
  expect(readdirSync(temp)).toEqual(before);
  await must('nobody', 'verify tour/bug-reports.traprecord tour/careful.scorecard tour/second.trapshare');
});
