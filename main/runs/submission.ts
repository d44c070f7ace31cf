import { TrapsealError } from '../base/errors.ts';
import { checkedOutCommit } from '../base/git.ts';
import type { Destination } from '../base/output.ts';
import { breathe, type Work } from '../base/work.ts';
import { decrypt, encrypt } from '../custody/age.ts';
import { sign } from '../custody/envelope.ts';
import type { Identity } from '../custody/identity.ts';
import type { SetFile } from '../custody/manifest.ts';
import { type Parts, readParts, writeParts } from '../custody/parts.ts';
import type { SetKeys } from '../custody/set-keys.ts';
import { readBlob, writeSignedFile } from '../custody/signed-file.ts';
import { designParts, hashingFolder, listDesign, unpackDesign } from './design-folder.ts';
import { type Launch, type Submission, submissionFormat } from './submission-format.ts';

async function* watched(parts: Parts, step: string, total: number, work: Work): Parts {
  let done = 0;
  for await (const part of parts) {
    await breathe(work, { step, done, total });
    yield part;
    done += part.length;
  }
}

export async function writeSubmission(
  designer: Identity,
  set: SetFile,
  { folder, design, launch, ...destination }: Destination & { folder: string; design: string; launch: Launch },
  work: Work,
) {
  const listing = listDesign(folder);
  const git = checkedOutCommit(folder);
  const { parts, hash } = hashingFolder(watched(designParts(folder, listing), 'Packing', listing.bytes, work));
  const plain = writeParts({ kind: 'submission', commit: set.hash, signer: designer.person }, parts);
  const size = { files: listing.files.length, bytes: listing.bytes };
  const signed = await writeSignedFile(destination, [encrypt(set.statement.submissionKey, plain)], (blobs) =>
    sign(designer, submissionFormat, { blobs, commit: set.hash, design, ...launch, folderHash: hash(), ...size, git }),
  );
  return { signed, listing };
}

/** A submission's files. They prove to be its signer's, for its set, before the first; and the signed ones by the last. */
export async function* submittedFiles(submission: Submission, keys: SetKeys): Parts {
  const { statement, name } = submission;
  const plain = decrypt(keys.submissions, readBlob(submission, 0), name);
  const { parts, hash } = hashingFolder(readParts(plain, statement, name));
  yield* parts;
  if (hash() !== statement.folderHash) {
    throw new TrapsealError('not-as-committed', `The files in ${name} do not have the hash that it states.`);
  }
}

export function unpackSubmission(submission: Submission, keys: SetKeys, into: string, work: Work): Promise<void> {
  const { statement } = submission;
  return unpackDesign(watched(submittedFiles(submission, keys), 'Unpacking', statement.bytes, work), into, statement);
}
