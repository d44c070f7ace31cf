import { readFileSync, statSync } from 'node:fs';
import { MB, tooLarge } from '../base/limits.ts';

const MOST_BYTES = 10 * MB;

/** A settings file or a list of names. */
export function readSmallText(file: string): string {
  if (statSync(file).size > MOST_BYTES) throw tooLarge(file, MOST_BYTES, 'bytes');
  return new TextDecoder().decode(readFileSync(file));
}
