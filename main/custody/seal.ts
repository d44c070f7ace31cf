import { randomBytes } from 'node:crypto';
import { withBody } from '../../store/files.ts';
import { inChunks, sha256 } from '../base/bytes.ts';
import { TrapsealError } from '../base/errors.ts';
import { shuffle } from '../base/shuffle.ts';
import { paced, type Work } from '../base/work.ts';
import type { Draft } from '../traps/draft.ts';
import { encrypt, recipientOf } from './age.ts';
import { box } from './boxes.ts';
import type { DraftContents } from './draft-contents.ts';
import { sign } from './envelope.ts';
import { identityOf } from './identity.ts';
import { startLedger } from './kept-set.ts';
import { remember } from './known-people.ts';
import { manifestFormat, type SetFile } from './manifest.ts';
import { samePerson } from './person.ts';
import { rootMaker } from './root.ts';
import { deriveKeys, SECRET_BYTES } from './set-keys.ts';
import { splitSecret } from './shares.ts';
import { joinBlobs } from './signed-file.ts';
import type { Terms } from './terms.ts';
import { linkFile, storedFile } from './vault-files.ts';

const SALT_BYTES = 16;
const SALT_OPENING = '{"salt":"';

/** The sealed lines: each JSON object with a salt put in front, by its bytes, since parsing again would be slow. */
function* saltedLines(objects: Buffer[]): Generator<Buffer> {
  const salts = randomBytes(objects.length * SALT_BYTES).toString('hex');
  let line = Buffer.alloc(0);
  for (const [index, object] of objects.entries()) {
    const head = `${SALT_OPENING}${salts.slice(index * SALT_BYTES * 2, (index + 1) * SALT_BYTES * 2)}",`;
    const length = head.length + object.length;
    if (line.length < length) line = Buffer.allocUnsafe(length * 2);
    // The comma lands on the object's opening brace.
    line.set(object, head.length - 1);
    line.write(head, 'latin1');
    line[length - 1] = 0x0a;
    yield line.subarray(0, length);
  }
}

/** Passes the plain text on, and notes its Merkle root at the end. */
async function* committed(objects: Buffer[], bytes: number, noted: { root: string }): AsyncGenerator<Buffer> {
  const maker = rootMaker(objects.length, bytes);
  try {
    for (const chunk of inChunks(saltedLines(objects))) {
      maker.add(chunk);
      yield chunk;
    }
    noted.root = await maker.root();
  } finally {
    maker.end();
  }
}

/** Commits to, encrypts and signs what was read of a draft. The set and its first ledger entry are stored at once. */
export async function sealDraft(draft: Draft, contents: DraftContents, terms: Terms, work: Work): Promise<SetFile> {
  const { vault } = draft;
  const sealer = identityOf(vault);
  const secret = randomBytes(SECRET_BYTES);
  const keys = await deriveKeys(secret);
  const submissionKey = await recipientOf(keys.submissions);

  const objects = [Buffer.from(JSON.stringify(contents.notes)), ...shuffle(contents.lines)];
  const noted = { root: '' };
  const plain = paced(committed(objects, contents.bytes, noted), 'Encrypting', work, contents.bytes);
  const { body, listed } = joinBlobs([encrypt(await recipientOf(keys.items), plain)]);
  const shares = await splitSecret(secret, terms);

  return withBody(vault, body, (stored) =>
    draft.edit((record) => {
      if (!contents.isCurrent()) {
        throw new TrapsealError('busy', 'The draft changed while it was being sealed.', 'Seal it again.');
      }
      const { root } = noted;
      const keeper = { person: terms.keeper, box: box(sealer, terms.keeper, { purpose: 'secret', root }, secret) };
      const reviewers = shares.map(({ person, share }) => ({
        person,
        box: box(sealer, person, { purpose: 'share', root }, share),
        shareHash: sha256(share),
      }));
      const claims = { ...contents.facts, ...terms, blobs: listed, root, submissionKey, keeper, reviewers };
      const signed = sign(sealer, manifestFormat, claims);
      linkFile(vault, signed, stored);
      record.commit = signed.hash;
      const set = storedFile(vault, manifestFormat, signed.hash);
      if (samePerson(terms.keeper, sealer.person)) startLedger(vault, set);
      for (const person of [terms.keeper, ...terms.reviewers]) remember(vault, person);
      return set;
    }),
  );
}
