import { type Chunks, NEWLINE } from './bytes.ts';

/** Reads a stream by lengths and lines, holding no more of it than is asked for. */
export class ByteReader {
  readonly #source: AsyncGenerator<Buffer>;
  #held: Buffer = Buffer.alloc(0);

  constructor(chunks: Chunks) {
    this.#source = (async function* () {
      yield* chunks;
    })();
  }

  async atEnd(): Promise<boolean> {
    while (this.#held.length === 0) {
      const next = await this.#source.next();
      if (next.done) return true;
      this.#held = next.value;
    }
    return false;
  }

  #shift(length: number): Buffer {
    const front = this.#held.subarray(0, length);
    this.#held = this.#held.subarray(front.length);
    return front;
  }

  /** The next `length` bytes, or fewer where the stream ends. */
  async *stream(length: number): AsyncGenerator<Buffer> {
    for (let left = length; left > 0 && !(await this.atEnd()); ) {
      const piece = this.#shift(left);
      left -= piece.length;
      yield piece;
    }
  }

  async take(length: number): Promise<Buffer> {
    const pieces = await Array.fromAsync(this.stream(length));
    return pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces);
  }

  /** The next line with its newline. It lacks one only where the stream ends or `maxBytes` is reached. */
  async line(maxBytes: number): Promise<Buffer> {
    const pieces: Buffer[] = [];
    for (let left = maxBytes; left > 0 && !(await this.atEnd()); ) {
      const piece = this.#shift(Math.min(left, this.#held.indexOf(NEWLINE) + 1 || left));
      pieces.push(piece);
      left = piece.at(-1) === NEWLINE ? 0 : left - piece.length;
    }
    return Buffer.concat(pieces);
  }

  async close(): Promise<void> {
    await this.#source.return(undefined);
  }
}
