import { createReadStream, statSync } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { CHUNK_BYTES } from '../../../base/bytes.ts';
import { TrapsealError } from '../../../base/errors.ts';
import { LIMITS, tooLarge } from '../../../base/limits.ts';
import { breathe, type Work } from '../../../base/work.ts';

export const STDIN = '-';

/** A file in chunks. All but the last fill `CHUNK_BYTES`, so the first is enough to tell the format from. */
export async function* readChunks(file: string, work: Work): AsyncGenerator<Buffer> {
  const total = file === STDIN ? undefined : statSync(file).size || undefined;
  const stream = file === STDIN ? process.stdin : createReadStream(file, { highWaterMark: CHUNK_BYTES });
  let held: Buffer[] = [];
  let done = 0;
  let sent = 0;
  for await (const piece of addAbortSignal(work.signal, stream)) {
    held.push(piece);
    done += piece.length;
    if ((total ?? done) > LIMITS.setBytes) throw tooLarge('The file', LIMITS.setBytes, 'bytes');
    if (done - sent < CHUNK_BYTES) continue;
    yield held.length === 1 ? piece : Buffer.concat(held);
    held = [];
    sent = done;
    await breathe(work, { step: 'Reading', done, total });
  }
  if (held.length > 0) yield Buffer.concat(held);
}

/** The first chunk, and all chunks from the start. */
export async function peek<T>(chunks: AsyncGenerator<T>): Promise<[T | undefined, AsyncGenerator<T>]> {
  const first = await chunks.next();
  async function* all() {
    if (!first.done) yield first.value;
    yield* chunks;
  }
  return [first.done ? undefined : first.value, all()];
}

export const wrongEncoding = (encoding: string): TrapsealError =>
  new TrapsealError(
    'bad-input',
    `The file is not ${encoding.toUpperCase()} text: it has another encoding, such as Excel's Windows-1252, or is cut short.`,
    'Save it as UTF-8 ("CSV UTF-8" in Excel), or name its encoding: --encoding windows-1252, or --encoding utf-16le.',
  );

/** A byte-order mark decides the encoding. Bytes that do not fit are refused, never replaced. */
export function decoderFor(head: Buffer, label = 'utf-8') {
  const encoding = getBOMEncoding(head) ?? normalizeEncoding(label);
  if (!encoding) throw new TrapsealError('usage', `There is no encoding "${label}".`, 'Try windows-1252 or utf-16le.');
  return new TextDecoder(encoding, { fatal: true });
}

export async function* decode(head: Buffer, chunks: AsyncIterable<Buffer>, label?: string): AsyncGenerator<string> {
  const decoder = decoderFor(head, label);
  const text = (chunk?: Buffer) => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw wrongEncoding(decoder.encoding);
    }
  };
  for await (const chunk of chunks) yield text(chunk);
  yield text();
}

/** Old Mac programs end lines with a carriage return alone. */
export const newlineOf = (head: string): '\n' | '\r' => (/^[^\n]*\r[^\r\n]/.test(head) ? '\r' : '\n');

export function countOf(mark: string, text: string): number {
  let found = 0;
  for (let at = text.indexOf(mark); at !== -1; at = text.indexOf(mark, at + 1)) found++;
  return found;
}
