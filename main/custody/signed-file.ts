import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ByteReader } from '../base/byte-reader.ts';
import { CHUNK_BYTES, type Chunks, NEWLINE } from '../base/bytes.ts';
import { TrapsealError } from '../base/errors.ts';
import { LIMITS, tooLarge } from '../base/limits.ts';
import { checkFileDestination, type Destination, writeOutput } from '../base/output.ts';
import { withScratch } from '../base/scratch.ts';
import {
  assertTrapsealFile,
  type BlobInfo,
  damaged,
  type Format,
  type Header,
  type Kind,
  narrow,
  openEnvelope,
  type Signed,
} from './envelope.ts';

export interface Extent {
  path: string;
  start: number;
  length: number;
}

type WithBlobs = { blobs: BlobInfo[] };

/** An envelope, and where its blobs lie. They are checked as they are read, so none is trusted from an earlier look. */
export interface SignedFile<Statement = Header> extends Signed<Statement> {
  /** What to call it in a message. */
  name: string;
  body: Extent;
}

export const totalLength = (blobs: BlobInfo[]): number => blobs.reduce((sum, { length }) => sum + length, 0);

export async function* readExtent({ path, start, length }: Extent): AsyncGenerator<Buffer> {
  if (length > 0) yield* createReadStream(path, { start, end: start + length - 1, highWaterMark: CHUNK_BYTES });
}

export function wholeFile(path: string): Extent {
  const found = statSync(path);
  if (!found.isFile()) throw new TrapsealError('usage', `${path} is not a file.`, 'Give the path of a Trapseal file.');
  return { path, start: 0, length: found.size };
}

export async function readEnvelopeLine(reader: ByteReader, name: string): Promise<Buffer> {
  const start = await reader.line(256);
  assertTrapsealFile(start, name);
  const line = start.at(-1) === NEWLINE ? start : Buffer.concat([start, await reader.line(LIMITS.statementBytes)]);
  if (line.length > LIMITS.statementBytes) throw tooLarge(`The statement of ${name}`, LIMITS.statementBytes, 'bytes');
  return line;
}

const MOST_CONTENT: Partial<Record<Kind, number>> = { manifest: LIMITS.setBytes, submission: LIMITS.submissionBytes };

/** Half as much again leaves room for salts, file names and the cipher's tags. */
function checkDeclaredLength(kind: Kind, length: number, name: string): void {
  const limit = MOST_CONTENT[kind];
  if (limit && length > 1.5 * limit) throw tooLarge(name, limit, 'bytes');
}

export async function readAnyFile(name: string, extent: Extent = wholeFile(name)): Promise<SignedFile> {
  const reader = new ByteReader(readExtent(extent));
  const line = await readEnvelopeLine(reader, name).finally(() => reader.close());
  const signed = openEnvelope(line, name);
  const body = { path: extent.path, start: extent.start + line.length, length: extent.length - line.length };
  const listed = totalLength(signed.statement.blobs);
  checkDeclaredLength(signed.statement.kind, listed, name);
  if (body.length < listed) throw damaged(name, `it is cut short by ${listed - body.length} bytes`);
  if (body.length > listed) throw damaged(name, `it has ${body.length - listed} bytes too many at its end`);
  return { ...signed, name, body };
}

export const readFileAs = async <Statement>(path: string, as: Format<Statement>): Promise<SignedFile<Statement>> =>
  narrow(await readAnyFile(path), as, path);

/** Passes chunks on, and fills in `blob` once they have all passed. */
export async function* measured(chunks: Chunks, blob: Partial<BlobInfo>): AsyncGenerator<Buffer> {
  const hash = createHash('sha256');
  let length = 0;
  for await (const chunk of chunks) {
    hash.update(chunk);
    length += chunk.length;
    yield chunk;
  }
  Object.assign(blob, { length, sha256: hash.digest('hex') });
}

export function blobExtent({ statement, body }: SignedFile<WithBlobs>, index: number): Extent {
  const start = body.start + totalLength(statement.blobs.slice(0, index));
  return { path: body.path, start, length: statement.blobs[index]?.length ?? 0 };
}

/** Throws at its end if the bytes are not the signed ones: act on nothing that it yields until then. */
export async function* readBlob(file: SignedFile<WithBlobs>, index: number): AsyncGenerator<Buffer> {
  const seen: Partial<BlobInfo> = {};
  yield* measured(readExtent(blobExtent(file, index)), seen);
  if (seen.sha256 !== file.statement.blobs[index]?.sha256) {
    throw damaged(file.name, 'its content does not match the signed hash');
  }
}

export async function* readBody(file: SignedFile<WithBlobs>): AsyncGenerator<Buffer> {
  for (const index of file.statement.blobs.keys()) yield* readBlob(file, index);
}

export async function drain(chunks: Chunks): Promise<void> {
  for await (const _ of chunks);
}

export const checkBlobs = (file: SignedFile<WithBlobs>): Promise<void> => drain(readBody(file));

export const lengthOf = (file: SignedFile<unknown>): number => file.line.length + file.body.length;

export async function* bytesOf(file: SignedFile<WithBlobs>): AsyncGenerator<Buffer> {
  yield file.line;
  yield* readBody(file);
}

/** The blobs one after another, with a list of them that is complete once they have been read. */
export function joinBlobs(blobs: Chunks[]): { body: Chunks; listed: BlobInfo[] } {
  const listed = blobs.map(() => ({ length: 0, sha256: '' }));
  async function* body() {
    for (const [index, blob] of blobs.entries()) yield* measured(blob, listed[index] as BlobInfo);
  }
  return { body: body(), listed };
}

/** Writes blobs that are ciphertext or public. Their envelope comes first and lists them, so they wait in a file. */
export async function writeSignedFile<Statement>(
  destination: Destination,
  blobs: Chunks[],
  signFor: (listed: BlobInfo[]) => Signed<Statement>,
): Promise<Signed<Statement> & { out: string }> {
  checkFileDestination(destination);
  return withScratch(
    async (scratch) => {
      const { body, listed } = joinBlobs(blobs);
      const path = join(scratch, 'body');
      await pipeline(body, createWriteStream(path, { highWaterMark: 4 * CHUNK_BYTES }));
      const signed = signFor(listed);
      async function* file() {
        yield signed.line;
        yield* readExtent(wholeFile(path));
      }
      return { ...signed, out: await writeOutput(destination, file()) };
    },
    dirname(resolve(destination.out)),
  );
}
