import { buffer } from 'node:stream/consumers';
import { crc32, inflateRawSync, zstdDecompressSync } from 'node:zlib';
import yauzl from 'yauzl';
import { TrapsealError } from '../../base/errors.ts';
import { LIMITS, tooLarge } from '../../base/limits.ts';
import { breathe, type Work } from '../../base/work.ts';
import { damagedLog, MOST_SAMPLE_BYTES } from './log-json.ts';

/** By the zip format's numbers. Inspect used deflate, and now uses Zstandard. */
const UNPACK: Record<number, (packed: Buffer, options: { maxOutputLength: number }) => Buffer> = {
  0: (packed) => packed,
  8: inflateRawSync,
  93: zstdDecompressSync,
};

async function unpack(zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<string> {
  const size = Math.max(entry.uncompressedSize, entry.compressedSize);
  if (size > MOST_SAMPLE_BYTES) throw tooLarge('A sample', MOST_SAMPLE_BYTES, 'bytes');
  const packed = await buffer(await zip.openReadStreamPromise(entry, { decodeFileData: false }));
  const bytes = UNPACK[entry.compressionMethod]?.(packed, { maxOutputLength: size });
  if (!bytes || crc32(bytes) !== entry.crc32) throw damagedLog();
  return bytes.toString();
}

/** The text of each sample in an Inspect `.eval` file. Adds `eval` to `seen` if the zip is one. */
export async function* archivedSamples(file: string, seen: Set<string>, work: Work): AsyncGenerator<string> {
  let zip: yauzl.ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(file, { autoClose: false, decodeStrings: false });
    if (zip.entryCount > LIMITS.attempts) throw tooLarge('The log', LIMITS.attempts, 'samples');
    // A sample that was tried again is added again under the same name, and the last one holds.
    const samples = new Map<string, yauzl.Entry>();
    for await (const entry of zip.eachEntry()) {
      const name = entry.fileNameRaw.toString();
      if (/^(header|_journal\/start)\.json$/.test(name)) seen.add('eval');
      if (/^samples\/.*\.json$/s.test(name)) samples.set(name, entry);
    }
    let done = 0;
    for (const entry of samples.values()) {
      yield await unpack(zip, entry);
      if (++done % 256 === 0) await breathe(work, { step: 'Reading', done, total: samples.size });
    }
  } catch (error) {
    work.signal.throwIfAborted();
    throw error instanceof TrapsealError ? error : damagedLog();
  } finally {
    zip?.close();
  }
}
