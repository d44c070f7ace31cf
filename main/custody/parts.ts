// The plain text inside submissions, records and backups: named parts, each a JSON line and then its bytes.
// It has no links, owners or compression, so unpacking one has nothing to abuse.
import { z } from 'zod';
import { ByteReader } from '../base/byte-reader.ts';
import type { Chunks } from '../base/bytes.ts';
import { TrapsealError } from '../base/errors.ts';
import { jsonLine, parseJson } from '../base/json.ts';
import { damaged } from './envelope.ts';
import { hashSchema } from './fields.ts';
import { type Person, personSchema, samePerson } from './person.ts';
import { drain } from './signed-file.ts';

const LINE_BYTES = 8192;

const labelSchema = z.object({ kind: z.string(), commit: hashSchema.optional(), signer: personSchema });
/** Anyone can encrypt to a public key or sign another's ciphertext, so the plain text says whose it is. */
export interface Label {
  kind: string;
  commit?: string;
  signer: Person;
}

const headSchema = z.object({ name: z.string(), length: z.int().min(0), executable: z.boolean().optional() });
export type Part = z.infer<typeof headSchema> & { content: Chunks };
export type Parts = AsyncIterable<Part> | Iterable<Part>;

async function* exactly(content: Chunks, length: number, fault: () => Error): AsyncGenerator<Buffer> {
  let seen = 0;
  for await (const chunk of content) {
    seen += chunk.length;
    if (seen > length) throw fault();
    yield chunk;
  }
  if (seen < length) throw fault();
}

export async function* writeParts({ kind, commit, signer }: Label, parts: Parts): AsyncGenerator<Buffer> {
  yield jsonLine({ kind, commit, signer });
  for await (const { content, ...head } of parts) {
    yield jsonLine(head);
    yield* exactly(content, head.length, () => new TrapsealError('busy', `${head.name} changed while it was packed.`));
  }
}

function checkLabel(found: Label, expected: Label, what: string): void {
  if (found.kind !== expected.kind) throw new TrapsealError('wrong-kind', `${what} holds another kind of content.`);
  if (found.commit !== expected.commit) throw new TrapsealError('wrong-set', `${what} was made for another set.`);
  if (!samePerson(found.signer, expected.signer)) {
    throw new TrapsealError('wrong-signer', `${what} was packed by one key and signed by another.`);
  }
}

/** Whatever is left unread of a part's content is skipped. */
export async function* readParts(plain: Chunks, label: Label, what: string): AsyncGenerator<Part> {
  const reader = new ByteReader(plain);
  try {
    checkLabel(parseJson(labelSchema, await reader.line(LINE_BYTES), what), label, what);
    while (!(await reader.atEnd())) {
      const head = parseJson(headSchema, await reader.line(LINE_BYTES), what);
      const bytes = exactly(reader.stream(head.length), head.length, () => damaged(what, 'a part of it is cut short'));
      yield { ...head, content: { [Symbol.asyncIterator]: () => ({ next: () => bytes.next() }) } };
      await drain(bytes);
    }
  } finally {
    await reader.close();
  }
}
