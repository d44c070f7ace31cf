import { z } from 'zod';
import { ledgerLines } from '../../store/ledger.ts';
import { type Chunks, inChunks, lineBatches } from '../base/bytes.ts';
import { TrapsealError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import type { Destination } from '../base/output.ts';
import { breathe, type Work } from '../base/work.ts';
import { decrypt, encrypt } from '../custody/age.ts';
import { format, narrow, sign } from '../custody/envelope.ts';
import { hashSchema } from '../custody/fields.ts';
import { identityOf } from '../custody/identity.ts';
import type { KeptSet } from '../custody/kept-set.ts';
import { Ledger } from '../custody/ledger.ts';
import { assertByKeeper, manifestFormat, type SetFile } from '../custody/manifest.ts';
import { type Part, type Parts, readParts, writeParts } from '../custody/parts.ts';
import type { SetKeys } from '../custody/set-keys.ts';
import {
  blobExtent,
  bytesOf,
  lengthOf,
  readAnyFile,
  readBlob,
  type SignedFile,
  writeSignedFile,
} from '../custody/signed-file.ts';
import { storedFile } from '../custody/vault-files.ts';
import { submissionFormat } from '../runs/submission-format.ts';
import { StoredTranscript } from '../runs/transcript.ts';

/** Its blobs: the set's file; the ledger, an entry a line; submissions and transcripts, padded and encrypted. */
export const recordFormat = format('record', 3, { commit: hashSchema, entries: z.int().min(1), head: hashSchema });
export type RecordFile = SignedFile<z.infer<typeof recordFormat>>;

const LEAST_PADDED_BYTES = 64 * 1024;

/** All that is known of a set's history: from a record, or from the keeper's own vault. */
export interface History {
  /** As far as it holds. */
  ledger: Ledger;
  /** Why it holds no further. */
  fault?: TrapsealError;
  /** Parts named `submission/HASH` and `transcript/RUN`. */
  parts(keys: SetKeys): Parts;
}

/** Taken in one go, so that a run going on in another process cannot make ledger and transcripts disagree. */
function snapshotParts(kept: KeptSet, ledger: Ledger): () => Generator<Part> {
  const submissions = [...ledger.submissions.keys()].map((hash) => storedFile(kept.vault, submissionFormat, hash));
  const runs = [...ledger.runs.values(), ...ledger.batches].map(({ started, ended }) => {
    const transcript = new StoredTranscript(kept.vault, started.run);
    return {
      name: `transcript/${started.run}`,
      transcript,
      soFar: ended ? undefined : transcript.whole(),
    };
  });
  return function* () {
    for (const file of submissions)
      yield { name: `submission/${file.hash}`, length: lengthOf(file), content: bytesOf(file) };
    for (const { name, transcript, soFar } of runs) {
      yield {
        name,
        content: soFar ? [soFar] : transcript.bytes(),
        // It takes a pass of its own, which only writing a record needs.
        get length() {
          return (soFar ?? transcript).length;
        },
      };
    }
  };
}

export function keepersHistory(kept: KeptSet): History & { lines: Buffer[] } {
  const lines = ledgerLines(kept.vault, kept.commit);
  const ledger = new Ledger(kept.file);
  for (const line of lines) ledger.add(line);
  return { lines, ledger, parts: snapshotParts(kept, ledger) };
}

/** A design chooses how long its answers are, so the length is rounded up to a power of two. */
async function* padded(plain: Chunks, work: Work): AsyncGenerator<Buffer> {
  let length = 0;
  for await (const chunk of plain) {
    yield chunk;
    length += chunk.length;
    await breathe(work, { step: 'Writing the record' });
  }
  const head = (zeros: number) => `${JSON.stringify({ name: 'padding', length: zeros }).padEnd(63)}\n`;
  const zeros = Math.max(LEAST_PADDED_BYTES, 2 ** Math.ceil(Math.log2(length + 64))) - length - 64;
  yield Buffer.from(head(zeros));
  const block = Buffer.alloc(1 << 20);
  for (let left = zeros; left > 0; left -= block.length) yield block.subarray(0, left);
}

export function writeRecord(kept: KeptSet, destination: Destination, work: Work) {
  const keeper = identityOf(kept.vault);
  const { lines, ledger, parts } = keepersHistory(kept);
  const label = { kind: 'record', commit: kept.commit, signer: keeper.person };
  const sealed = async function* () {
    yield* encrypt(kept.manifest.submissionKey, padded(writeParts(label, parts(await kept.keys())), work));
  };
  return writeSignedFile(destination, [bytesOf(kept.file), inChunks(lines), sealed()], (blobs) =>
    sign(keeper, recordFormat, { blobs, commit: kept.commit, entries: lines.length, head: ledger.head }),
  );
}

export async function setInRecord(record: RecordFile): Promise<SetFile> {
  const name = `the set inside ${record.name}`;
  const set = narrow(await readAnyFile(name, blobExtent(record, 0)), manifestFormat, name);
  assertByKeeper(record.statement, set, record.name);
  return set;
}

/** A ledger that fails part-way is given as far as it holds, so that reviewers can still open the set and see why. */
export async function recordedHistory(record: RecordFile, set: SetFile): Promise<History> {
  const ledger = new Ledger(set);
  const { statement, name } = record;
  let fault: TrapsealError | undefined;
  for await (const lines of lineBatches(readBlob(record, 1), LIMITS.statementBytes, 'A ledger entry')) {
    try {
      if (!fault) for (const line of lines) ledger.add(line);
    } catch (error) {
      if (!(error instanceof TrapsealError) || error.code === 'newer-format') throw error;
      fault = error;
    }
  }
  if (ledger.head !== statement.head || ledger.entries.length !== statement.entries) {
    fault ??= new TrapsealError('broken-ledger', `The ledger in ${name} does not end where the record says it does.`);
  }
  return {
    ledger,
    fault,
    parts: (keys) => readParts(decrypt(keys.submissions, readBlob(record, 2), name), statement, name),
  };
}
