// A finished ceremony, and the means to forge its files.
import { readFileSync } from 'node:fs';
import { sha256 } from '../../main/base/bytes.ts';
import { envelop } from '../../main/custody/envelope.ts';
import { identityOf } from '../../main/custody/identity.ts';
import { backup } from '../../main/operations/backup.ts';
import { setBar, writeBar } from '../../main/operations/baselines.ts';
import { record, reveal } from '../../main/operations/custody.ts';
import { run } from '../../main/operations/run.ts';
import { release } from '../../main/operations/test-day.ts';
import { fileOf, idFileOf, sealedSet, submitted } from '../support/ceremony.ts';
import { someone, tempPath } from '../support/vaults.ts';

export async function ceremony({ keeper, designer, opener, second }) {
  const written = async (who, operation, input) => (await who.call(operation, { ...input, out: tempPath() })).out;
  const sealed = await sealedSet(keeper, { reviewers: [opener, second], budget: 2 });
  const set = sealed.out;
  const submission = await submitted(designer, sealed, 'echo yes');
  const files = {
    set,
    submission,
    scorecard: await written(keeper, run, { submission, admit: true }),
    laterScorecard: await written(keeper, run, { submission: await submitted(designer, sealed, 'echo no') }),
    reveal: await written(keeper, reveal, { set, family: 'sky' }),
    bar: await keeper.call(setBar, { set, handled: 5 }).then(() => written(keeper, writeBar, { set })),
    record: await written(keeper, record, { set }),
    share: await written(second, release, { set, to: 'Opener' }),
    identity: await idFileOf(keeper),
    backup: await written(keeper, backup, {}),
  };
  return { ...files, commit: sealed.commit };
}

export async function makeWorld() {
  const [keeper, designer, opener, second, rival] = await Promise.all(
    ['Keeper', 'Designer', 'Opener', 'Second', 'Rival'].map(someone),
  );
  const people = { keeper, designer, opener, second, rival };
  const signers = { submission: designer, share: second };
  return { ...people, ours: await ceremony(people), signerOf: (kind) => signers[kind] ?? keeper };
}

export const KINDS = ['identity', 'set', 'submission', 'scorecard', 'record', 'share', 'reveal', 'bar', 'backup'];

function takeApart(bytes) {
  let at = bytes.indexOf('\n') + 1;
  const envelope = JSON.parse(bytes.subarray(0, at));
  const statement = JSON.parse(Buffer.from(envelope.payload, 'base64'));
  const blobs = statement.blobs.map(({ length }) => {
    at += length;
    return bytes.subarray(at - length, at);
  });
  return { envelope, statement, blobs };
}

export const partsOfFile = (path) => takeApart(readFileSync(path));

export const signedBy = (who, statement) =>
  envelop(identityOf(who.vault), Buffer.from(typeof statement === 'string' ? statement : JSON.stringify(statement)));

/** A file with a good signature by `who`, over whatever `change` makes of the statement and blobs. */
export function signedAnew(path, who, change = () => {}) {
  const { statement, blobs } = partsOfFile(path);
  statement.signer = who.person;
  change(statement, blobs);
  statement.blobs = blobs.map((blob) => ({ length: blob.length, sha256: sha256(blob) }));
  return fileOf(Buffer.concat([signedBy(who, statement).line, ...blobs]));
}

export const linesOf = (blob) => String(blob).match(/.*\n/g);

/** A record whose ledger is another chain, sound in itself, that the keeper has signed. */
export function retold(path, keeper, change) {
  return signedAnew(path, keeper, (record, blobs) => {
    const statements = linesOf(blobs[1]).map((line) => takeApart(Buffer.from(line)).statement);
    change(statements);
    record.entries = statements.length;
    record.head = record.commit;
    const lines = statements.map((statement, seq) => {
      const { line, hash } = signedBy(keeper, { ...statement, seq, previous: record.head });
      record.head = hash;
      return line;
    });
    blobs[1] = Buffer.concat(lines);
  });
}
