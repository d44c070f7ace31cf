import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { encrypt } from '../../main/custody/age.ts';
import { writeParts } from '../../main/custody/parts.ts';
import { importItems } from '../../main/operations/import.ts';
import { openedSet } from '../../main/operations/opened.ts';
import { run } from '../../main/operations/run.ts';
import { keep, seal } from '../../main/operations/seal.ts';
import { show } from '../../main/operations/show.ts';
import { hold, release, unseal } from '../../main/operations/test-day.ts';
import { verify } from '../../main/operations/verify.ts';
import { failureOf, fileOf, ITEMS, jsonLines } from '../support/ceremony.ts';
import { trapseal } from '../support/cli.ts';
import { tempPath } from '../support/vaults.ts';
import { ceremony, KINDS, linesOf, makeWorld, partsOfFile, retold, signedAnew, signedBy } from './world.ts';

const { keeper, designer, opener, second, rival, ours, signerOf } = await makeWorld();
const other = await ceremony({ keeper, designer, opener, second });

const failsWith = async (code, promise, words = '') =>
  expect(await failureOf(promise)).toMatchObject({ code, message: expect.stringMatching(words) });

async function verified(...files) {
  const { files: verdicts } = await rival.call(verify, { files });
  const failure = verdicts.find(({ ok }) => !ok)?.failure;
  if (failure) throw failure;
}

const base64 = (value) => Buffer.from(typeof value === 'string' ? value : JSON.stringify(value)).toString('base64');
const flipped = (bytes, at) => Buffer.from(bytes.with(at, bytes.at(at) ^ 1));

/** S + L is the same signature to a lax verifier. */
function malleated(signature) {
  const order = 2n ** 252n + 27742317777372353535851937790883648493n;
  const s = BigInt(`0x${Buffer.from(signature.subarray(32)).reverse().toString('hex')}`) + order;
  return Buffer.concat([signature.subarray(0, 32), Buffer.from(s.toString(16).padStart(64, '0'), 'hex').reverse()]);
}

const withSignature =
  (change) =>
  ({ envelope }) => {
    envelope.signatures[0].sig = change(Buffer.from(envelope.signatures[0].sig, 'base64')).toString('base64');
  };
const withPayload =
  (change) =>
  ({ envelope, statement }) => {
    envelope.payload = base64({ ...statement, ...change });
  };
const withSigned =
  (change, who) =>
  ({ envelope, statement }, signer) => {
    Object.assign(envelope, JSON.parse(signedBy(who ?? signer, change(statement)).line));
  };

const ALTERATIONS = {
  'a flipped bit in its signature': ['bad-signature', withSignature((sig) => flipped(sig, 5))],
  'a malleated signature': ['bad-signature', withSignature(malleated)],
  'an empty signature': ['bad-signature', withSignature(() => Buffer.alloc(0))],
  'a signature of zeros': ['bad-signature', withSignature(() => Buffer.alloc(64))],
  "a forger's signature": ['bad-signature', withSigned((statement) => statement, rival)],
  'another date': ['bad-signature', withPayload({ created: '2001-01-01T00:00:00.000Z' })],
  'another signer': ['bad-signature', withPayload({ signer: rival.person })],
  'no signature': ['damaged', ({ envelope }) => envelope.signatures.pop()],
  'two signatures': ['damaged', ({ envelope }) => envelope.signatures.push(envelope.signatures[0])],
  'another payload type': ['damaged', ({ envelope }) => Object.assign(envelope, { payloadType: 'vnd.trapseal+x' })],
  'loose base64': ['damaged', ({ envelope }) => Object.assign(envelope, { payload: ` ${envelope.payload}` })],
  'a key given twice': ['damaged', withSigned((statement) => `{"version":1,${JSON.stringify(statement).slice(1)}`)],
  'bytes at its end': ['damaged', ({ blobs }) => blobs.push(Buffer.from('x'))],
  'a newer version': ['newer-format', withSigned((statement) => ({ ...statement, version: 2 }))],
  'a newer version that is signed twice': [
    'newer-format',
    ({ envelope, statement }) => {
      envelope.payload = base64({ ...statement, version: 2 });
      envelope.signatures.push({ keyid: 'another scheme', sig: '' });
    },
  ],
  'an unknown kind': ['newer-format', withSigned((statement) => ({ ...statement, kind: 'novelty' }))],
};

const BLOB_ALTERATIONS = {
  'a flipped bit in its content': ['damaged', ({ blobs }) => blobs.push(flipped(blobs.pop(), -1))],
  'its content cut short': ['damaged', ({ blobs }) => blobs.push(blobs.pop().subarray(0, -1))],
  'a swapped blob': ['damaged', ({ blobs }, _, kind) => blobs.splice(-1, 1, partsOfFile(other[kind]).blobs.at(-1))],
};

describe.each(KINDS)('%s', (kind) => {
  test('holds as it is', () => verified(ours[kind], ours.record));

  const hasBlobs = partsOfFile(ours[kind]).blobs.length > 0;
  const cases = Object.entries({ ...ALTERATIONS, ...(hasBlobs && BLOB_ALTERATIONS) });
  test.each(cases)('with %s is refused', async (_, [code, alter]) => {
    const parts = partsOfFile(ours[kind]);
    alter(parts, signerOf(kind), kind);
    const file = fileOf(Buffer.concat([Buffer.from(`${JSON.stringify(parts.envelope)}\n`), ...parts.blobs]));
    await failsWith(code, verified(file));
    await failsWith(code, rival.call(show, { file }));
  });

  if (kind !== 'set')
    test('is not taken for a set', () => failsWith('wrong-kind', keeper.call(keep, { file: ours[kind] })));
  if (kind !== 'submission') {
    test('is not run', () => failsWith('wrong-kind', keeper.call(run, { submission: ours[kind] })));
  }
  if (['submission', 'scorecard', 'share', 'bar'].includes(kind)) {
    test('of another set is refused', () => failsWith('wrong-set', verified(ours.record, other[kind])));
  }
});

describe('a set that its own sealer misstates', () => {
  const foreign = partsOfFile(other.set);
  test.each([
    ['family counts', 'not-as-committed', ({ families: [a, b] }) => [a.items++, b.items--]],
    ['a family name', 'not-as-committed', ({ families: [a] }) => Object.assign(a, { name: 'easy' })],
    ['more items', 'not-as-committed', (set) => [set.items++, set.families[0].items++]],
    ['fewer items', 'not-as-committed', (set) => [set.items--, set.families[0].items--]],
    ['pairs', 'not-as-committed', (set) => set.pairs++],
    ['controls', 'not-as-committed', (set) => set.controls++],
    ['grid cells', 'not-as-committed', (set) => set.grid.kept++],
    ['the root', 'not-as-committed', (set) => Object.assign(set, { root: foreign.statement.root })],
    [
      'the submission key',
      'not-as-committed',
      (set) => Object.assign(set, { submissionKey: foreign.statement.submissionKey }),
    ],
    ["the keeper's box", 'not-as-committed', (set) => Object.assign(set, { keeper: foreign.statement.keeper })],
    ['counts that do not add up', 'damaged', (set) => set.items++],
    ['a quorum out of reach', 'damaged', (set) => set.quorum++],
    ['one reviewer twice', 'damaged', (set) => set.reviewers.push(set.reviewers[0])],
    ["another set's items", 'damaged', (_, blobs) => blobs.splice(0, 1, foreign.blobs[0])],
  ])('%s', (_, code, change) => failsWith(code, keeper.call(keep, { file: signedAnew(ours.set, keeper, change) })));
});

test.each([
  ['keeper', '00'.repeat(32)],
  ['reviewers', 'e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800'],
])('a key of small order, whose boxes anyone can open, is refused as %s', async (role, boxKey) => {
  const file = signedAnew(ours.identity, rival, (statement) =>
    Object.assign(statement, { signer: { ...rival.person, boxKey } }),
  );
  await keeper.call(importItems, { file: fileOf(jsonLines(ITEMS), 'items.jsonl'), set: role });
  const sealing = { draft: role, out: tempPath() };
  await failsWith(
    'refused',
    keeper.call(seal, { ...sealing, [role]: role === 'keeper' ? file : [file] }),
    /Rival.*unsafe/,
  );
  expect(await keeper.call(seal, sealing)).toMatchObject({ again: false });
});

describe('a submission', () => {
  const runs = (submission) => keeper.call(run, { submission, admit: true, baseline: true });
  const stolen = signedAnew(ours.submission, rival);
  test('of a rival, signed anew', () => failsWith('wrong-signer', runs(stolen)));

  test.each([
    ['moved from another set', 'damaged', (_, blobs) => blobs.splice(0, 1, partsOfFile(other.submission).blobs[0])],
    ['with a false folder hash', 'not-as-committed', (sub) => Object.assign(sub, { folderHash: '0'.repeat(64) })],
    ['with more files than declared', 'too-large', (sub) => Object.assign(sub, { files: 0 })],
    ['with more bytes than declared', 'too-large', (sub) => Object.assign(sub, { bytes: 1 })],
    ['that declares too much', 'too-large', (sub) => Object.assign(sub, { bytes: 2e9 })],
    ['for a set that is not kept', 'wrong-set', (sub) => Object.assign(sub, { commit: '0'.repeat(64) })],
  ])('%s', (_, code, change) => failsWith(code, runs(signedAnew(ours.submission, designer, change))));

  test.each(['../outside', '/tmp/outside', 'a/../../outside', 'a//b', 'a\\b', '.'])('that names %s', async (name) => {
    const label = { kind: 'submission', commit: ours.commit, signer: designer.person };
    const plain = writeParts(label, [{ name, length: 1, content: [Buffer.from('x')] }]);
    const blob = Buffer.concat(await Array.fromAsync(encrypt(partsOfFile(ours.set).statement.submissionKey, plain)));
    await failsWith('refused', runs(signedAnew(ours.submission, designer, (_, blobs) => blobs.splice(0, 1, blob))));
  });
});

describe('shares', () => {
  const releases = (set) => second.call(release, { set, to: 'Keeper', out: tempPath() });
  const opens = (...files) => opener.call(unseal, { set: ours.record, files });
  const { reviewers } = partsOfFile(ours.set).statement;

  test("moved into a thief's set", () => failsWith('bad-share', releases(signedAnew(ours.set, rival))));
  test('moved into another set of the same sealer', () =>
    failsWith('bad-share', releases(signedAnew(other.set, keeper, (set) => Object.assign(set, { reviewers })))));
  test('go only to a key in the manifest', () =>
    failsWith(
      'refused',
      second.call(release, { set: ours.set, to: signedAnew(ours.identity, rival), out: tempPath() }),
    ));

  test('too few', () => failsWith('no-quorum', opens(), /needs 2 shares.*Opener/s));
  test('one twice', async () => {
    const { out } = await releases(ours.set);
    await failsWith('no-quorum', keeper.call(unseal, { set: ours.set, files: [out, out] }), /Second.*given twice/);
  });
  test('of another set', () => failsWith('wrong-set', opens(other.share), 'Second'));
  test('released to someone else', async () => failsWith('bad-share', opens((await releases(ours.set)).out), 'Second'));
  test('from a stranger', () => failsWith('wrong-signer', opens(signedAnew(ours.share, rival)), 'Rival'));
  test('with the box of another set', () => {
    const { box } = partsOfFile(other.share).statement;
    return failsWith(
      'bad-share',
      opens(signedAnew(ours.share, second, (share) => Object.assign(share, { box }))),
      'Second',
    );
  });
  test('damaged on the way, which still names the holder', () => {
    const parts = partsOfFile(ours.share);
    withSignature((sig) => flipped(sig, 0))(parts);
    return failsWith('bad-signature', opens(fileOf(`${JSON.stringify(parts.envelope)}\n`)), 'Second');
  });
  test('the keeper alone cannot open a set that has reviewers', () =>
    failsWith('no-quorum', keeper.call(unseal, { set: ours.set })));
});

describe.each([
  ['handled', (card) => [card.repeats[0].total.handled++, card.repeats[0].total.confidentlyWrong--]],
  ['a family', (card) => card.repeats[0].families[1].handled++],
  ['pairs', (card) => card.repeats[0].pairs.handled++],
  ['the design', (card) => Object.assign(card, { design: 'better' })],
  ['the grants', (card) => card.grants.hosts.push('vendor.example')],
  ['its entry', (card) => card.entry.seq++],
])('a scorecard with %s edited', (_, change) => {
  test('by its designer', () =>
    failsWith('wrong-signer', verified(ours.set, signedAnew(ours.scorecard, designer, change))));
  test('by the keeper, beside the true one', () =>
    failsWith('broken-ledger', verified(ours.scorecard, signedAnew(ours.scorecard, keeper, change))));
  test('by the keeper', () =>
    failsWith('broken-ledger', verified(ours.record, signedAnew(ours.scorecard, keeper, change))));
});

test('a scorecard that a known designer made up is not called verified, even under a pinned commit hash', async () => {
  const forged = signedAnew(ours.scorecard, designer);
  const { stdout } = await trapseal(['verify', forged, '--commit', ours.commit], { vault: keeper.dir });
  expect(stdout).toMatch(/not checked against its set.*known to you/s);
});

describe('a ledger', () => {
  // Entries: 0 sealed, 1 admission, 2 to 4 the first run, 5 to 7 the second, 8 and 9 the reveal, 10 the bar.
  const withLines = (change) =>
    signedAnew(ours.record, keeper, (_, blobs) => {
      const lines = linesOf(blobs[1]);
      change(lines);
      blobs[1] = Buffer.from(lines.join(''));
    });
  const byRival = (line) => readFileSync(signedAnew(fileOf(line), rival));

  test.each([
    ['a line dropped', 'broken-ledger', (lines) => lines.splice(4, 1)],
    ['its end cut', 'broken-ledger', (lines) => lines.pop()],
    ['two lines swapped', 'broken-ledger', (lines) => lines.push(...lines.splice(8, 1))],
    ['a line twice', 'broken-ledger', (lines) => lines.push(lines.at(-1))],
    ["a stranger's line", 'wrong-signer', (lines) => lines.push(byRival(lines.pop()))],
    ["another set's line", 'wrong-set', (lines) => lines.splice(1, 1, linesOf(partsOfFile(other.record).blobs[1])[1])],
  ])('with %s', (_, code, change) => failsWith(code, verified(withLines(change))));

  const again = (run) => ({ ...run, entry: { ...run.entry, run: 'f'.repeat(32) } });
  test.each([
    ['no admission', 'broken-ledger', 'not admitted', (all) => all.splice(1, 1)],
    [
      'a baseline of a stranger',
      'broken-ledger',
      'not admitted',
      (all) => [Object.assign(all[3].entry, { purpose: 'baseline' }), all.splice(1, 1)],
    ],
    ['a run under another name', 'broken-ledger', 'name', (all) => Object.assign(all[3].entry, { design: 'better' })],
    [
      'outside answers for a submission',
      'broken-ledger',
      'outside',
      (all) => Object.assign(all[3].entry, { isolation: 'external' }),
    ],
    ['a run over budget', 'broken-ledger', 'budget', (all) => all.push(again(all[3]))],
    ['a run ended twice', 'broken-ledger', 'not going', (all) => all.push(all[4])],
    ['a second seal', 'broken-ledger', 'out of place', (all) => all.push(all[0])],
    ['an unknown kind of entry', 'newer-format', 'newer', (all) => all.push({ ...all[0], entry: { type: 'novelty' } })],
  ])('that is a sound chain with %s', (_, code, words, change) =>
    failsWith(code, verified(retold(ours.record, keeper, change)), words),
  );

  describe.each([
    ['dropped', (all) => all.splice(2, 3)],
    ['dropped', (all) => all.splice(2)],
    ['reordered', (all) => all.splice(2, 0, ...all.splice(5, 3))],
    ['rewritten', (all) => all[4].entry.results.repeats[0].total.handled++],
  ])('forked so that a run is %s', (words, change) => {
    const fork = retold(ours.record, keeper, change);
    test('holds alone', () => verified(fork));
    test("fails against that run's scorecard", () => failsWith('broken-ledger', verified(fork, ours.scorecard), words));
    test("fails against another run's", () => failsWith('broken-ledger', verified(fork, ours.laterScorecard)));
  });

  test('forked, against the true record', () =>
    failsWith(
      'broken-ledger',
      verified(
        ours.record,
        retold(ours.record, keeper, (all) => all.splice(2, 3)),
      ),
    ));
  test('in a record that a stranger signed', () => failsWith('wrong-signer', verified(signedAnew(ours.record, rival))));

  test.each([
    ['Every scorecard matches its transcript', (all) => all[4].entry.results.repeats[0].total.handled++],
    ['Every scorecard matches its transcript', (all) => Object.assign(all[4].entry, { transcript: '0'.repeat(64) })],
    ['Every run that was started was ended', (all) => all.splice(7, 1)],
    ['Every submission came after the seal', (all) => Object.assign(all[2].entry, { folderHash: '0'.repeat(64) })],
    [
      'Who had access to what',
      (all) => all.splice(1, 0, { ...all[0], entry: { type: 'disclosure', to: 'designer', what: 'inputs' } }),
    ],
  ])('that lies fails "%s" on test day', async (label, change) => {
    const { checks } = await second.call(unseal, { set: retold(ours.record, keeper, change), files: [await toSecond] });
    expect(checks.filter(({ result }) => result === 'fail').map((check) => check.label)).toContain(label);
  });
  test('that is forked fails against a longer record that the reviewer holds', async () => {
    await opener.call(hold, { files: [other.record, other.share] });
    const lineOn = async (change) =>
      (await opener.call(unseal, { set: retold(other.record, keeper, change) })).checks[3];
    expect(await lineOn((all) => all.pop())).toMatchObject({
      result: 'pass',
      detail: expect.stringContaining('later record'),
    });
    expect(await lineOn((all) => all.splice(2, 3))).toMatchObject({ result: 'fail' });
  });
  test('that is forked, and given beside the true one, still fails when the set is looked at again', async () => {
    const fork = retold(ours.record, keeper, (all) => all.splice(2, 3));
    await opener.call(unseal, { set: ours.record, files: [ours.share, fork] });
    expect((await opener.call(openedSet, { set: ours.commit })).checks[3]).toMatchObject({ result: 'fail' });
  });
  const toSecond = opener.call(release, { set: ours.set, to: 'Second', out: tempPath() }).then(({ out }) => out);
});

describe('a reveal', () => {
  const withLines = (change) =>
    signedAnew(ours.reveal, keeper, (_, blobs) => {
      blobs[1] = Buffer.from(change(linesOf(blobs[1])).join(''));
    });
  test.each([
    ['an item edited', (lines) => lines.map((line) => line.replace('moon go', 'sun go'))],
    ['an item left out', (lines) => lines.slice(1)],
    ['an item twice', ([line]) => [line, line]],
    [
      'a proof for another place',
      (lines) => lines.map((line) => line.replace(/"leaf":(\d)/, (_, leaf) => `"leaf":${(leaf % 6) + 1}`)),
    ],
    ["another set's items", () => linesOf(partsOfFile(other.reveal).blobs[1])],
  ])('with %s', (_, change) => failsWith('not-as-committed', verified(withLines(change))));
  test("under another family's name", () =>
    failsWith(
      'not-as-committed',
      verified(signedAnew(ours.reveal, keeper, (reveal) => Object.assign(reveal, { family: 'sea' }))),
    ));
  test('by a stranger', () => failsWith('wrong-signer', verified(signedAnew(ours.reveal, rival))));
});
