import { hash } from 'node:crypto';
import { tooLarge } from './limits.ts';

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

export const NEWLINE = 0x0a;
export const CHUNK_BYTES = 1 << 20;

export const sha256 = (data: string | Uint8Array): string => hash('sha256', data, 'hex');

/** The parts of `bytes` between newlines, as views. The last is what follows the last newline. */
export function splitAtNewlines(bytes: Buffer): Buffer[] {
  const lines: Buffer[] = [];
  let start = 0;
  for (let end = bytes.indexOf(NEWLINE); end !== -1; end = bytes.indexOf(NEWLINE, start)) {
    lines.push(bytes.subarray(start, end));
    start = end + 1;
  }
  lines.push(bytes.subarray(start));
  return lines;
}

/** The lines of `bytes`, as views that together are all of it. */
export function* linesWithEnds(bytes: Buffer): Generator<Buffer> {
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    yield bytes.subarray(start, end);
  }
}

/** Lines without their newline. They come in batches, because an await per line costs more than most uses of it. */
export async function* lineBatches(source: Chunks, maxBytes: number, what: string): AsyncGenerator<Buffer[]> {
  let held: Buffer[] = [];
  let heldBytes = 0;
  for await (const chunk of source) {
    const lines = splitAtNewlines(chunk);
    const rest = lines.pop() as Buffer;
    if (lines[0] && heldBytes > 0) {
      lines[0] = Buffer.concat([...held, lines[0]]);
      held = [];
      heldBytes = 0;
    }
    // A copy, since whoever takes the lines may hand their memory to another thread.
    if (rest.length > 0) held.push(Buffer.from(rest));
    heldBytes += rest.length;
    if (heldBytes > maxBytes || lines.some((line) => line.length > maxBytes)) throw tooLarge(what, maxBytes, 'bytes');
    if (lines.length > 0) yield lines;
  }
  if (heldBytes > 0) yield [Buffer.concat(held)];
}

/** Joins small pieces into chunks that are worth a write. */
export function* inChunks(pieces: Iterable<Buffer | string>): Generator<Buffer> {
  // It starts small and grows, since most streams are short.
  let chunk = Buffer.allocUnsafe(2048);
  let used = 0;
  for (const piece of pieces) {
    const most = typeof piece === 'string' ? piece.length * 3 : piece.length;
    if (used + most > chunk.length) {
      if (chunk.length >= CHUNK_BYTES && used > 0) {
        yield chunk.subarray(0, used);
        used = 0;
      }
      const next = Buffer.allocUnsafe(Math.max(Math.min(CHUNK_BYTES, chunk.length * 8), used + most));
      chunk.copy(next, 0, 0, used);
      chunk = next;
    }
    if (typeof piece === 'string') used += chunk.write(piece, used);
    else {
      chunk.set(piece, used);
      used += piece.length;
    }
  }
  if (used > 0) yield chunk.subarray(0, used);
}
