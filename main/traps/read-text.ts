import { statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { TrapsealError } from '../base/errors.ts';
import { tooLarge } from '../base/limits.ts';
import type { Work } from '../base/work.ts';
import { decoderFor, readChunks, STDIN } from './import/rows/source.ts';

const nameOf = (file: string) => (file === STDIN ? 'The input' : file);

/** A whole file, or stdin for `-`. */
async function readBytes(file: string, limit: number, work: Work): Promise<Buffer> {
  const refusal = () => tooLarge(nameOf(file), limit, 'bytes');
  if (file !== STDIN && statSync(file).size > limit) throw refusal();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of readChunks(file, work)) {
    size += chunk.length;
    if (size > limit) throw refusal();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** For text that will be sealed or signed, so a stray byte is refused. */
export async function readText(file: string, limit: number, work: Work): Promise<string> {
  const bytes = await readBytes(file, limit, work);
  try {
    return decoderFor(bytes).decode(bytes);
  } catch {
    throw new TrapsealError('bad-input', `${nameOf(file)} is not UTF-8 text.`, 'Save it as UTF-8.');
  }
}

/** For what other programs wrote, so a stray byte is replaced: one diff can span several encodings. */
export const readLossyText = async (file: string, limit: number, work: Work): Promise<string> =>
  legacyHookDecode(await readBytes(file, limit, work));
