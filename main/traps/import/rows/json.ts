import { isRecord, isTooDeep, type Json, tryJson } from '../../../base/json.ts';
import { LIMITS, tooLarge } from '../../../base/limits.ts';
import { type About, badLine, LIST_KEYS, looseName, objectRows, type Row } from './row.ts';

const SYNTAX_HINT =
  'JSON has no comments, no NaN and no comma before a closing bracket. Look also for a missing quote, comma or bracket.';
const BATCH_ROWS = 2000;
/** What a number looks like if it may be spelt otherwise once parsed: `1.10`, `1e3`, or more digits than it holds. */
const FRAGILE_NUMBER = /[:,[]\s*-?(?:\d+\.\d*0|\d+(?:\.\d+)?[eE][-+]?\d+|[\d.]{16,})\s*[,}\]]/;

/** A fragile number stays text, except inside an input or metadata, whose reader expects the number that it is. */
function keepSpelling(text: string, value: Record<string, Json>): Json {
  const parseKeeping = (keep: (parsed: number, source: string) => boolean): Record<string, Json> =>
    JSON.parse(text, (_, parsed: Json, { source = '' }: { source?: string } = {}) =>
      typeof parsed === 'number' && String(parsed) !== source && keep(parsed, source) ? source : parsed,
    );
  const spelt = parseKeeping(() => true);
  const exact = parseKeeping((parsed, source) => /^-?\d{16,}$/.test(source) || !Number.isFinite(parsed));
  const isData = (key: string) => typeof value[key] === 'object' && !/^(target|wrong|ideal|assert|answers?)$/.test(key);
  return Object.fromEntries(Object.keys(value).map((key) => [key, (isData(key) ? exact : spelt)[key] ?? null]));
}

const holdsNumber = (value: Json): boolean =>
  typeof value === 'object' && value !== null ? Object.values(value).some(holdsNumber) : typeof value === 'number';

function parseAt(line: number, text: string, problem: string): Json {
  if (text.length > LIMITS.itemBytes) throw tooLarge(`Line ${line}`, LIMITS.itemBytes, 'bytes');
  const value = tryJson(text);
  if (value === undefined) throw badLine(line, problem, SYNTAX_HINT);
  if (isTooDeep(value, LIMITS.depth + 1)) throw tooLarge(`The nesting in line ${line}`, LIMITS.depth, 'levels');
  return isRecord(value) && holdsNumber(value) && FRAGILE_NUMBER.test(text) ? keepSpelling(text, value) : value;
}

export async function* jsonLinesRows(chunks: AsyncIterable<string>, newline: string): AsyncGenerator<Row[]> {
  const toRow = objectRows();
  let line = 0;
  let rest = '';
  function* rowsOf(texts: string[]) {
    let rows: Row[] = [];
    for (const text of texts) {
      line++;
      // Files that were joined end to end keep their byte-order marks, which `trim` removes.
      const trimmed = text.trim();
      if (trimmed) rows.push(toRow(line, parseAt(line, trimmed, 'is not valid JSON')));
      if (rows.length < BATCH_ROWS) continue;
      yield rows;
      rows = [];
    }
    yield rows;
  }
  for await (const chunk of chunks) {
    const texts = chunk.split(newline);
    texts[0] = rest + texts[0];
    rest = texts.pop() ?? '';
    yield* rowsOf(texts);
    if (rest.length > LIMITS.itemBytes) throw tooLarge(`Line ${line + 1}`, LIMITS.itemBytes, 'bytes');
  }
  yield* rowsOf([rest]);
}

/**
 * Cuts the rows out of a document as it streams by: the objects in a list at the top, or under one of `LIST_KEYS`.
 * It only counts brackets. `JSON.parse` judges each row, and then the shell, in which `{}` stands for a row.
 */
class Cutter {
  readonly #about: About;
  readonly #toRow = objectRows();
  #line = 1;
  #depth = 0;
  #inString = false;
  #escaped = false;
  /** The depth at which rows start, while inside their list. */
  #listDepth: number | undefined;
  #hadList = false;
  #shell = { text: '', line: 1 };
  #row: { text: string; line: number } | undefined;

  constructor(about: About) {
    this.#about = about;
  }

  *cut(chunk: string): Generator<Row> {
    let from = 0;
    const keepUpTo = (end: number) => {
      const piece = this.#row ?? this.#shell;
      piece.text += this.#row
        ? chunk.slice(from, end)
        : chunk.slice(from, end).replace(/^\s+$|^,\s+$/, (gap) => gap[0] ?? '');
      if (piece.text.length > LIMITS.itemBytes)
        throw tooLarge(`What starts in line ${piece.line}`, LIMITS.itemBytes, 'bytes');
      from = end;
    };
    for (let at = 0; at < chunk.length; at++) {
      const char = chunk[at];
      if (this.#inString) {
        if (this.#escaped) this.#escaped = false;
        else if (char === '\\') this.#escaped = true;
        else if (char === '"') this.#inString = false;
        else if (char === '\n') throw badLine(this.#line, 'is not valid JSON: a quote is not closed');
      } else if (char === '"') this.#inString = true;
      else if (char === '\n') this.#line++;
      else if (char === '{' || char === '[') {
        if (!this.#row) keepUpTo(at);
        if (!this.#row) this.#open(char);
        this.#depth++;
      } else if (char === '}' || char === ']') {
        this.#depth--;
        if (this.#row && this.#depth !== this.#listDepth) continue;
        keepUpTo(at + 1);
        yield* this.#close();
      }
    }
    keepUpTo(chunk.length);
  }

  #open(bracket: string): void {
    if (this.#depth === this.#listDepth) this.#row = { text: '', line: this.#line };
    if (this.#depth === 0) this.#shell.line = this.#line;
    if (bracket !== '[' || this.#depth > 1 || this.#hadList) return;
    const key = looseName(/"(\w+)"\s*:\s*$/.exec(this.#shell.text.slice(-200))?.[1] ?? '');
    if (this.#depth === 1 && !LIST_KEYS.includes(key)) return;
    if (key) this.#about.listKey = key;
    this.#listDepth = this.#depth + 1;
    this.#hadList = true;
  }

  *#close(): Generator<Row> {
    if (this.#row) {
      const { text, line } = this.#row;
      this.#row = undefined;
      this.#shell.text += '{}';
      yield this.#toRow(line, parseAt(line, text, 'starts an item that is not valid JSON'));
      return;
    }
    if (this.#depth < (this.#listDepth ?? 0)) this.#listDepth = undefined;
    if (this.#depth > 0) return;
    const { text, line } = this.#shell;
    const whole = parseAt(line, text, 'starts a list or an object that is not valid JSON');
    if (!this.#hadList) yield this.#toRow(line, whole);
    else this.#checkList(line, whole);
    this.#shell = { text: '', line: this.#line };
    this.#hadList = false;
  }

  #checkList(line: number, whole: Json): void {
    let list: Json | undefined = whole;
    if (isRecord(whole)) {
      if (this.#about.wrapper) throw badLine(line, 'starts a second document', 'Import each from a file of its own.');
      this.#about.wrapper = whole;
      list = Object.entries(whole).find(([key]) => looseName(key) === this.#about.listKey)?.[1];
    }
    const stray = [list].flat().findIndex((entry) => !isRecord(entry));
    if (stray !== -1) throw badLine(line, `starts a list whose entry ${stray + 1} is not an object with named fields`);
  }

  end(): void {
    const { text, line } = this.#row ?? this.#shell;
    if (text.trim()) throw badLine(line, 'starts something that is not valid JSON, or that is cut short');
  }
}

export async function* jsonRows(chunks: AsyncIterable<string>, about: About): AsyncGenerator<Row[]> {
  const cutter = new Cutter(about);
  for await (const chunk of chunks) yield [...cutter.cut(chunk)];
  cutter.end();
}
