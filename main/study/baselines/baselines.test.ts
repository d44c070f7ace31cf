import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { failureOf, fileOf, jsonLines, sealedSet, submitted } from '../../../e2e/support/ceremony.ts';
import { someone, tempPath } from '../../../e2e/support/vaults.ts';
import { sign } from '../../custody/envelope.ts';
import { identityOf } from '../../custody/identity.ts';
import { readFileAs } from '../../custody/signed-file.ts';
import { baselines, setBar, showBar, versus, writeBar, writeBaselines } from '../../operations/baselines.ts';
import { burn, erratum, record } from '../../operations/custody.ts';
import { score } from '../../operations/harness.ts';
import { setLedger } from '../../operations/kept.ts';
import { run } from '../../operations/run.ts';
import { keep } from '../../operations/seal.ts';
import { show } from '../../operations/show.ts';
import { unseal } from '../../operations/test-day.ts';
import { verify } from '../../operations/verify.ts';
import { barNoticeFormat } from './bar-notice.ts';

const [sealer, keeper] = await Promise.all([someone('Sealer'), someone('Keeper')]);

/** A set with so many items in each family, which come in pairs if `paired`. The family "plain" holds controls. */
async function keptSet(sizes, { paired = false } = {}) {
  const items = Object.entries(sizes).flatMap(([family, size]) =>
    Array.from({ length: size }, (_, at) => ({
      id: `${family}-${at}`,
      family,
      input: `A sealed sentence, number ${at} of ${family}`,
      target: at % 2 ? 'no' : 'yes',
      ...(family === 'plain' ? { control: true } : paired && { pair: `${family}-${at >> 1}` }),
    })),
  );
  const sealed = await sealedSet(sealer, { items, keeper });
  const set = sealed.out;
  await keeper.call(keep, { file: set });
  /** Each repeat has a letter for each item, in order: handled, wrong, missed or void. Spaces are for reading. */
  const scored = (name, repeats, baseline = true) => {
    const rows = repeats.flatMap((letters, repeat) =>
      [...letters.replaceAll(' ', '')].flatMap((letter, at) => {
        const answer = { h: items[at].target, w: 'neither', m: '{"defer": true}' }[letter];
        return answer ? [{ id: items[at].id, repeat, answer }] : [];
      }),
    );
    return keeper.call(score, { set, name, baseline, file: fileOf(jsonLines(rows), 'answers.jsonl') });
  };
  return { set, sealed, scored, call: (operation, input) => keeper.call(operation, { set, ...input }) };
}

const four = await keptSet({ easy: 2, hard: 2, swap: 2, tells: 2, plain: 2 }, { paired: true });
await four.scored('weak', ['hh wm hw ww hh', 'hh wm wh ww hh']);
await four.scored('strong', ['hh ww hm hh hh', 'hh ww hm hm hh']);
await four.scored('timid', ['mm mm mm mm mm']);

describe('baselines', () => {
  test('stand side by side, by family and outcome', async () => {
    const { designs } = await four.call(baselines);
    expect(designs.map(({ label, verdict, handledByRepeat }) => [label, verdict, handledByRepeat])).toEqual([
      ['weak', 'scored', [5, 5]],
      ['strong', 'scored', [7, 6]],
      ['timid', 'inconclusive', [0]],
    ]);
    expect(designs[0].counts.families[1]).toEqual({
      name: 'hard',
      items: 4,
      handled: 0,
      confidentlyWrong: 2,
      missed: 2,
      void: 0,
    });
  });

  test('say what the set can measure, without the design that failed the controls', async () => {
    expect((await four.call(baselines)).reach).toEqual({
      designs: 2,
      items: { total: 10, alwaysHandled: 4, neverHandled: 2 },
      alwaysHandled: ['easy', 'plain'],
      neverHandled: ['hard'],
      neverWhole: ['swap'],
      separateNothing: ['easy', 'hard', 'plain', 'swap'],
      separate: ['tells'],
      // In "swap" two items trade outcomes, and the counts stay as they were.
      flip: ['swap', 'tells'],
    });
  });

  test('claim nothing that needs a second design or repeat where there is none', async () => {
    const one = await keptSet({ only: 2 });
    expect(await one.call(baselines)).toMatchObject({ designs: [], reach: undefined });
    await one.scored('alone', ['hw']);
    expect((await one.call(baselines)).reach).toMatchObject({ separateNothing: undefined, flip: undefined });
  });

  test('show a keeper no item, and are no disclosure', async () => {
    const { out } = await four.call(writeBaselines, { out: tempPath('baselines.html') });
    const shown = JSON.stringify([
      await four.call(baselines),
      await four.call(versus, { first: 'weak', second: 'strong' }),
    ]);
    expect(readFileSync(out, 'utf8')).toContain('Never handled');
    expect(shown + readFileSync(out, 'utf8')).not.toMatch(/sealed sentence|easy-\d|neither/);
    expect((await four.call(setLedger)).entries.map(({ type }) => type)).not.toContain('disclosure');
  });
});

describe('two designs', () => {
  const ofLength = (handled, all) => 'h'.repeat(handled).padEnd(all, 'w');

  test("get McNemar's exact test, in which a pair is one unit and repeats add none", async () => {
    const { scored, call } = await keptSet({ traps: 20 }, { paired: true });
    await scored('new', Array(3).fill(`${'hh'.repeat(9)}hw`));
    await scored('old', Array(3).fill(`hh${'hw'.repeat(8)}hh`));
    const found = await call(versus, { first: 'new', second: 'old' });
    expect(found).toMatchObject({ units: 10, firstAhead: 8, secondAhead: 1, better: 'new' });
    // Twice the chance of at most one tail in nine tosses.
    expect(found.p).toBeCloseTo((2 * (1 + 9)) / 2 ** 9, 12);
    expect(found.difference.estimate).toBeCloseTo(0.7, 12);
    expect(found.difference.low).toBeGreaterThan(0);
    expect((await call(versus, { first: 'old', second: 'new' })).better).toBe('new');
  });

  test('are compared on as many repeats, without withdrawn items', async () => {
    const { scored, call } = await keptSet({ traps: 8 });
    await scored('once', ['hhhhhhhh']);
    await scored('thrice', ['hhhhhhwv', 'wwwwwwww', 'wwwwwwww']);
    const both = { first: 'once', second: 'thrice' };
    expect(await call(versus, both)).toMatchObject({
      firstAhead: 2,
      p: 0.5,
      better: undefined,
      sets: [{ repeats: 1, voids: 1 }],
    });
    await call(erratum, { item: 'traps-6', reason: 'Its target is wrong.' });
    expect(await call(versus, both)).toMatchObject({ units: 7, firstAhead: 1 });
  });

  test('are followed across sets, and pooled over them', async () => {
    const sets = [await keptSet({ a: 4 }), await keptSet({ b: 5 })];
    for (const [at, { scored }] of sets.entries()) {
      await scored('first', [ofLength(4, 4 + at)]);
      await scored('second', [ofLength(1, 4 + at)]);
    }
    const [here, there] = sets;
    expect((await here.call(baselines)).otherSets).toMatchObject([
      { items: 5, designs: [{ handled: 4 }, { handled: 1 }] },
    ]);
    const pooled = await here.call(versus, { first: 'first', second: 'second', also: [there.set, here.set] });
    expect(pooled).toMatchObject({ units: 9, firstAhead: 6, better: 'first', sets: [{ p: 0.25 }, { p: 0.25 }] });
    const elsewhere = here.call(versus, { first: 'first', second: 'second', also: [four.set] });
    expect((await failureOf(elsewhere)).message).toMatch(/"first" has not run on/);
  });
});

test('a gap between taught and unseen families stands out only beyond that of the baselines', async () => {
  const { scored, call } = await keptSet({ listed: 30, fresh: 30, plain: 4 });
  const handling = (listed, fresh) => [`${'h'.repeat(listed).padEnd(30, 'w')}${'h'.repeat(fresh).padEnd(30, 'w')}hhhh`];
  await scored('baseline', handling(18, 12));
  await scored('early', handling(30, 6), false);
  expect((await call(baselines)).gaps).toBeUndefined();
  await call(burn, { family: 'listed', cause: 'taught' });
  await scored('crammer', handling(30, 6), false);
  await scored('learner', handling(29, 21), false);
  await call(unseal);

  const { gaps } = await call(baselines);
  expect(gaps.items).toEqual({ burned: 30, unseen: 30 });
  expect(gaps.baselineGap).toBeCloseTo(0.2, 12);
  expect(gaps.designs.filter(({ standsOut }) => standsOut).map(({ label }) => label)).toEqual(['crammer']);
  expect(gaps.designs.at(-1).gap.low).toBeGreaterThan(0);
});

describe('the bar', () => {
  test('is proposed just above the best repeat of any baseline', async () => {
    expect((await four.call(showBar)).proposed.bar).toEqual({ handled: 8, pairs: 1, mostConfidentlyWrong: 2 });
  });

  test('is on the scorecards of later designs only', async () => {
    expect((await four.scored('before', ['hh hh hh hh hh'], false)).bar).toBeUndefined();
    await four.call(setBar);
    await four.call(setBar);
    expect((await four.call(setLedger)).entries.filter(({ type }) => type === 'bar')).toHaveLength(1);
    expect((await four.scored('better', ['hh hw hm hh hh'], false)).bar).toMatchObject({ handled: 8, met: true });
    expect((await four.scored('level', ['hh ww hm hh hh'], false)).bar.met).toBe(false);
    expect((await four.scored('no controls', ['hh hh hh hh mm'], false)).bar.met).toBe(false);
  });

  test('cannot be moved for a design that has come in', async () => {
    const { sealed, call } = await keptSet({ traps: 2 });
    await call(setBar, { handled: 2 });
    const submission = await submitted(await someone('Designer'), sealed, 'echo yes');
    await keeper.call(run, { submission, admit: true });
    await call(setBar, { handled: 1 });
    expect((await keeper.call(run, { submission })).bar).toEqual({ handled: 2, met: false });
  });

  test("is handed out with the baselines' counts alone, and is held against the record", async () => {
    const { out: file } = await four.call(writeBar, { out: tempPath('a.trapbar') });
    const shown = await sealer.call(show, { file });
    expect(shown).toMatchObject({ kind: 'bar', bar: { handled: 8 } });
    expect(shown.baselines.map(({ label }) => label)).toEqual(['weak', 'strong', 'timid']);

    await four.scored('weak', ['hh hh hh hh hh']);
    const { out: recorded } = await four.call(record, { out: tempPath('a.traprecord') });
    const failureWith = async (other) =>
      (await sealer.call(verify, { files: [recorded, other] })).files[1].failure?.code;
    const { kind, version, signer, blobs, ...claims } = (await readFileAs(file, barNoticeFormat)).statement;
    const signedBy = ({ vault }, changes) =>
      fileOf(sign(identityOf(vault), barNoticeFormat, { ...claims, ...changes }).line);
    expect(await failureWith(file)).toBeUndefined();
    expect(await failureWith(signedBy(keeper, { bar: { handled: 1 } }))).toBe('broken-ledger');
    expect(await failureWith(signedBy(sealer))).toBe('wrong-signer');
  });

  test('is refused where it has no basis, cannot be reached, or comes after test day', async () => {
    const { call } = await keptSet({ traps: 2 });
    const refusal = async (...given) => (await failureOf(call(...given))).message;
    expect(await refusal(setBar)).toMatch(/no scored baseline/);
    expect(await refusal(setBar, { handled: 3 })).toMatch(/only 2 items/);
    expect(await refusal(setBar, { handled: 2, pairs: 1 })).toMatch(/only 0 pairs/);
    expect(await refusal(writeBar, { out: tempPath() })).toMatch(/No bar is signed/);
    await call(unseal);
    expect(await refusal(setBar, { handled: 1 })).toMatch(/unsealed/);
  });
});
