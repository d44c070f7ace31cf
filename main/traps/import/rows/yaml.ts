import {
  boolCoreTag,
  constructFromEvents,
  defineScalarTag,
  EVENT_ID,
  type Event,
  FAILSAFE_SCHEMA,
  floatCoreTag,
  getScalarValue,
  intCoreTag,
  mergeTag,
  NOT_RESOLVED,
  nullCoreTag,
  parseEvents,
  type ScalarTagDefinition,
  YAMLException,
} from 'js-yaml';
import { TrapsealError } from '../../../base/errors.ts';
import { isRecord, type Json } from '../../../base/json.ts';
import { LIMITS, tooLarge } from '../../../base/limits.ts';
import { type About, badLine, LIST_KEYS, looseName, objectRows, type Row, twoLists } from './row.ts';
import { countOf } from './source.ts';
import { entrySpan } from './yaml-pieces.ts';

/** Short enough that no piece of small items is over the limit on values. */
const PIECE_CHARACTERS = 100_000;

async function* inPieces(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PIECE_CHARACTERS) yield chunk.slice(at, at + PIECE_CHARACTERS);
  }
}

/** A bare word is a number, a truth value or null only if it would be written back the same: `007` is text. */
const asTyped = (tag: ScalarTagDefinition) =>
  defineScalarTag(tag.tagName, {
    ...tag,
    resolve(source, isExplicit, name) {
      const value = tag.resolve(source, isExplicit, name);
      return isExplicit || source === '' || String(value) === source ? value : NOT_RESOLVED;
    },
  });

const SCHEMA = FAILSAFE_SCHEMA.withTags([nullCoreTag, boolCoreTag, intCoreTag, floatCoreTag].map(asTyped), mergeTag);

const tooLargeWhole = (limit: number, unit: string) =>
  new TrapsealError(
    'too-large',
    tooLarge('The YAML file, which has to be read whole,', limit, unit).message,
    'Save it as JSON lines, or as one list with "- " before each item and no anchors.',
  );

/** Aliases cost nothing until they are written out, so that size is worked out first. */
function expandedSize(value: unknown, sizes: Map<object, number>, depth = 0): number {
  if (typeof value !== 'object' || value === null) return String(value).length + 3;
  if (depth > LIMITS.depth + 4) throw tooLarge('The nesting', LIMITS.depth, 'levels');
  const size =
    sizes.get(value) ??
    Object.entries(value).reduce((sum, [key, each]) => sum + key.length + expandedSize(each, sizes, depth + 1), 2);
  sizes.set(value, size);
  return size;
}

/** The parser may notice a fault only in the line after it. */
function syntaxHint(lines: string[]): string {
  if (lines.some((line) => /^ *\t/.test(line))) return 'Indent with spaces, not tabs.';
  if (lines.some((line) => /(^ *|[:-])\u00a0/.test(line)))
    return 'Replace the no-break space here or in the line above.';
  return 'Check the indentation, and put quotes around text with ": ".';
}

interface Parsed {
  events: Event[];
  documents: Json[];
}

/** `skipped` is how many lines have been taken out of the text above its rows. */
function parseDocuments(text: string, skipped = 0): Parsed {
  // The parser holds an object for every value, and each value follows one of these marks.
  const marks = [',', ':', '- ', '-\n', '-\r', '-\t', '?', '[', '{'].reduce(
    (sum, mark) => sum + countOf(mark, text),
    0,
  );
  if (marks > LIMITS.yamlValues) throw tooLargeWhole(LIMITS.yamlValues, 'values and punctuation marks');
  try {
    const events = parseEvents(text, { maxDepth: LIMITS.depth + 8 });
    const options = { source: text, schema: SCHEMA, maxAliases: -1, maxTotalMergeKeys: LIMITS.yamlValues };
    const documents = constructFromEvents(events, options) as Json[];
    if (
      events.some(({ type }) => type === EVENT_ID.ALIAS) &&
      expandedSize(documents, new Map()) > LIMITS.yamlExpandedBytes
    ) {
      throw tooLarge('The YAML file, with its aliases written out,', LIMITS.yamlExpandedBytes, 'bytes');
    }
    return { events, documents };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    if (error.reason.includes('maxDepth')) throw tooLarge('The nesting', LIMITS.depth, 'levels');
    const problem = error.reason.startsWith('duplicated') ? 'repeats a key' : 'is not valid YAML';
    const line = (error.mark?.line ?? 0) + 1;
    throw badLine(line + skipped, problem, syntaxHint(text.split('\n', line).slice(-2)));
  }
}

/** The line on which each node starts that stands `depth` collections down, and under `key` if one is given. */
function startLines(text: string, events: Event[], depth: number, key?: string): number[] {
  const lines: number[] = [];
  let [level, line, counted] = [-1, 1, 0];
  let inside = key === undefined;
  for (const event of events) {
    if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) {
      level += event.type === EVENT_ID.POP ? -1 : 1;
      continue;
    }
    if (key !== undefined && level === 1 && event.type === EVENT_ID.SCALAR)
      inside = getScalarValue(text, event) === key;
    if (level === depth && inside) {
      const start = 'start' in event ? event.start : 'valueStart' in event ? event.valueStart : event.anchorStart;
      line += countOf('\n', text.slice(counted, Math.max(start, counted)));
      counted = Math.max(start, counted);
      lines.push(line);
    }
    if (event.type === EVENT_ID.SEQUENCE || event.type === EVENT_ID.MAPPING) level++;
  }
  return lines;
}

export function parseYaml(text: string): Json | undefined {
  return parseDocuments(text).documents[0];
}

/** The rows are a list at the top, a list under one of `LIST_KEYS`, or one to a document. */
function findRows(text: string, { events, documents }: Parsed, about: About): { values: Json[]; lines: number[] } {
  const filled = documents.filter((document) => document !== null);
  if (filled.every(Array.isArray)) return { values: filled.flat(), lines: startLines(text, events, 1) };
  const [first] = filled;
  const keys = isRecord(first) ? Object.keys(first) : [];
  const key = LIST_KEYS.map((name) => keys.find((each) => looseName(each) === name)).find(Boolean);
  if (about.listKey && about.listKey !== looseName(key ?? '')) throw twoLists();
  if (!isRecord(first) || !key) return { values: documents, lines: startLines(text, events, 0) };
  const values = first[key] ?? [];
  if (filled.length > 1)
    throw new TrapsealError('bad-input', 'The file holds several documents.', 'Import each alone.');
  if (!Array.isArray(values)) throw new TrapsealError('bad-input', `"${key}" is not a list.`, 'Start each with "- ".');
  about.listKey = looseName(key);
  about.wrapper = first;
  return { values, lines: startLines(text, events, 2, key) };
}

/** Whether what comes later could refer to these rows, or it is in doubt which list holds them. */
function mustStayWhole({ events, documents: [top, second] }: Parsed): boolean {
  const lists = isRecord(top) ? Object.keys(top).filter((key) => LIST_KEYS.includes(looseName(key))) : [];
  const hasAnchors = events.some((event) => 'anchorStart' in event && event.anchorStart >= 0);
  return hasAnchors || second !== undefined || lists.length > 1;
}

/** The parser needs several times a text's size, so a long list is read a piece at a time, unless aliases tie it together. */
export async function* yamlRows(chunks: AsyncIterable<string>, about: About): AsyncGenerator<Row[]> {
  const toRow = objectRows();
  let [held, skipped, isTied] = ['', 0, false];
  let tryAt = PIECE_CHARACTERS;
  function* rowsOf(text: string, parsed: Parsed) {
    const { values, lines } = findRows(text, parsed, about);
    for (let from = 0; from < values.length; from += 1000) {
      yield values
        .slice(from, from + 1000)
        .flatMap((value, at) => (value === null ? [] : toRow((lines[from + at] ?? 1) + skipped, value)));
    }
  }
  for await (const chunk of inPieces(chunks)) {
    held += chunk;
    if (held.length > LIMITS.yamlBytes) throw tooLargeWhole(LIMITS.yamlBytes, 'bytes');
    if (isTied || held.length < tryAt) continue;
    tryAt = 1.25 * held.length;
    const span = entrySpan(held);
    if (!span) continue;
    const piece = held.slice(0, span.last);
    const parsed = parseDocuments(piece, skipped);
    isTied = mustStayWhole(parsed);
    if (isTied) continue;
    yield* rowsOf(piece, parsed);
    skipped += countOf('\n', piece.slice(span.first));
    held = held.slice(0, span.first) + held.slice(span.last);
    tryAt = held.length + PIECE_CHARACTERS;
  }
  yield* rowsOf(held, parseDocuments(held, skipped));
}
