import { type Json, tryJson } from '../../base/json.ts';
import { LIMITS, MB, tooLarge } from '../../base/limits.ts';
import { badAnswers } from './reader.ts';

/** A sample holds its item several times over, with every message and event. */
export const MOST_SAMPLE_BYTES = 100 * MB;

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/.source;
/** A lone quote starts a string that the next chunk ends. */
const TOKEN = new RegExp(`${STRING}|["{}[\\]]`, 'g');
const NOT_A_NUMBER = new RegExp(`(${STRING})|NaN|-?Infinity`, 'g');

export const damagedLog = (): Error =>
  badAnswers('The log is damaged or cut short.', 'Let the harness finish, or have it write the log again.');

/** Python writes a bare NaN where JSON has no such thing. */
export function parseSample(text: string): Json {
  const sample = tryJson(text) ?? tryJson(text.replace(NOT_A_NUMBER, (_, string) => string ?? 'null'));
  if (sample === undefined) throw damagedLog();
  return sample;
}

/**
 * The text of each object in the lists at `paths` of the first JSON value. Logs are far larger than their answers, so
 * the rest streams by unparsed; `seen` collects the top keys that hold an object or a list.
 */
export async function* objectsAt(chunks: AsyncIterable<string>, paths: string[], seen: Set<string>) {
  const keys: string[] = [];
  let [key, unread] = ['', ''];
  let object: { text: string; depth: number } | undefined;
  for await (const chunk of chunks) {
    const text = unread + chunk;
    let [from, end] = [0, text.length];
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
      if (token === '"') {
        end = index;
        break;
      }
      if (token.length > 1) key = token;
      else if (token === '{' || token === '[') {
        if (!object && token === '{' && keys.length <= 3 && paths.includes(keys.slice(1).join('.'))) {
          [object, from] = [{ text: '', depth: keys.length }, index];
        }
        if (keys.length === 1 && seen.size < 1000) seen.add(key.slice(1, -1));
        if (keys.push(key.slice(1, -1)) > 4 * LIMITS.depth)
          throw tooLarge("The log's nesting", 4 * LIMITS.depth, 'levels');
      } else {
        keys.pop();
        if (keys.length === 0) return;
        if (keys.length !== object?.depth) continue;
        yield object.text + text.slice(from, index + 1);
        object = undefined;
      }
    }
    if (object) object.text += text.slice(from, end);
    unread = text.slice(end);
    if (unread.length + (object?.text.length ?? 0) > MOST_SAMPLE_BYTES)
      throw tooLarge('A sample', MOST_SAMPLE_BYTES, 'bytes');
  }
  if (object || paths.some((path) => seen.has(path.split('.')[0] ?? ''))) throw damagedLog();
}
