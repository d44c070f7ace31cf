/// <reference path="./saxen.d.ts" />
import { crc32 } from 'node:zlib';
import { decodeXML } from 'entities/decode';
import { Parser } from 'saxen';
import yauzl from 'yauzl';
import { TrapsealError } from '../../../../base/errors.ts';
import { LIMITS, tooLarge } from '../../../../base/limits.ts';
import { decode, peek } from '../source.ts';

const MOST_PARTS = 65_535;

export const damagedWorkbook = (): TrapsealError =>
  new TrapsealError('bad-input', 'The workbook is damaged or cut short.', 'Save it again as .xlsx or CSV.');

/** The zip reader's own messages can hold a part's name, and say nothing that a user could act on. */
function asDamage(error: unknown): never {
  throw error instanceof TrapsealError ? error : damagedWorkbook();
}

/** Names come without their namespace prefix. */
export interface XmlVisitor {
  open?(name: string, attribute: (name: string) => string | undefined): void;
  close?(name: string): void;
  text?(text: string): void;
}

const localName = (name: string) => name.slice(name.indexOf(':') + 1);

function parserFor({ open, close, text }: XmlVisitor): Parser {
  let depth = 0;
  return new Parser()
    .on('openTag', (tag, read) => {
      if (++depth > LIMITS.depth) throw tooLarge("The workbook's nesting", LIMITS.depth, 'levels');
      open?.(localName(tag), (name) => {
        const all = read() || {};
        const value = all[name] ?? all[Object.keys(all).find((key) => localName(key) === name) ?? ''];
        return value && decodeXML(value);
      });
    })
    .on('closeTag', (tag) => {
      depth--;
      close?.(localName(tag));
    })
    .on('text', (raw) => text?.(decodeXML(raw.replaceAll('\r\n', '\n'))))
    .on('cdata', (raw) => text?.(raw))
    .on('error', () => asDamage(undefined));
}

/** The parts of a workbook. Each is unpacked as it is read, so a small file cannot swell in memory. */
export class Archive {
  readonly #zip: yauzl.ZipFile;
  readonly #entries = new Map<string, yauzl.Entry>();

  private constructor(zip: yauzl.ZipFile) {
    this.#zip = zip;
  }

  static async open(source: string | Buffer): Promise<Archive> {
    const options = { autoClose: false };
    const opening =
      typeof source === 'string' ? yauzl.openPromise(source, options) : yauzl.fromBufferPromise(source, options);
    const archive = new Archive(await opening.catch(asDamage));
    try {
      if (archive.#zip.entryCount > MOST_PARTS) throw tooLarge('The workbook', MOST_PARTS, 'parts');
      for await (const entry of archive.#zip.eachEntry()) archive.#entries.set(entry.fileName.toLowerCase(), entry);
      return archive;
    } catch (error) {
      archive.close();
      asDamage(error);
    }
  }

  /** Unpacked, or `undefined` where there is no such part. The zip reader holds each part to the size that it states. */
  sizeOf(part: string): number | undefined {
    return this.#entries.get(part.toLowerCase())?.uncompressedSize;
  }

  async *#bytes(part: string): AsyncGenerator<Buffer> {
    const entry = this.#entries.get(part.toLowerCase());
    if (!entry) throw damagedWorkbook();
    let checksum = 0;
    try {
      for await (const chunk of await this.#zip.openReadStreamPromise(entry)) {
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
    } catch (error) {
      asDamage(error);
    }
    if (checksum !== entry.crc32) throw damagedWorkbook();
  }

  async *text(part: string, limit: number): AsyncGenerator<string> {
    if ((this.sizeOf(part) ?? 0) > limit) throw tooLarge('A part of the workbook, unpacked,', limit, 'bytes');
    const bytes = this.#bytes(part);
    try {
      const [head, chunks] = await peek(bytes);
      if (head) yield* decode(head, chunks);
    } catch (error) {
      throw error instanceof TrapsealError && error.code === 'too-large' ? error : damagedWorkbook();
    } finally {
      await bytes.return(undefined);
    }
  }

  /** Shows a part to `visitor`, and pauses after each piece with the number of characters read. */
  async *walk(part: string, limit: number, visitor: XmlVisitor): AsyncGenerator<number> {
    const parser = parserFor(visitor);
    let [done, held] = [0, ''];
    for await (const chunk of this.text(part, limit)) {
      done += chunk.length;
      // The parser searches an unfinished text again at each write, so it gets whole ones.
      const cut = chunk.lastIndexOf('<');
      if (cut !== -1) parser.write(held + chunk.slice(0, cut));
      held = cut === -1 ? held + chunk : chunk.slice(cut);
      if (held.length > LIMITS.itemBytes) throw tooLarge('A cell', LIMITS.itemBytes, 'bytes');
      yield done;
    }
    parser.write(held).end();
  }

  close(): void {
    this.#zip.close();
  }
}
