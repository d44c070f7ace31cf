import { statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { tooLarge } from '../base/limits.ts';
import type { Work } from '../base/work.ts';
import { readChunks, STDIN } from './import/rows/source.ts';

/** A whole file, or stdin for `-`. A stray byte is replaced and not refused: one diff can span several encodings. */
export async function readText(file: string, limit: number, work: Work): Promise<string> {
  const refusal = () => tooLarge(file === STDIN ? 'The input' : file, limit, 'bytes');
  if (file !== STDIN && statSync(file).size > limit) throw refusal();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of readChunks(file, work)) {
    size += chunk.length;
    if (size > limit) throw refusal();
    chunks.push(chunk);
  }
  return legacyHookDecode(Buffer.concat(chunks));
}
