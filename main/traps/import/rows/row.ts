import { TrapsealError } from '../../../base/errors.ts';
import { isRecord, type Json } from '../../../base/json.ts';
import { count } from '../../../base/text.ts';

/** A name as it is matched: `Pair ID`, `pair_id` and `pairId` are one. Leading underscores count. */
export const looseName = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .trim()
    .replace(/(?<=[^_])[\s_-]+/g, '');

/** A stray colon turns a sentence into a key, so only what looks like a name is ever repeated. */
export const mention = (name: string): string => (/^[\w$.:-]{1,40}$/.test(name) ? `"${name}"` : '(name withheld)');

export const mentionColumn = (name: string): string => mention(name.replaceAll(' ', '_'));

/** A fault in one place of a file, which leaves the file as a whole readable. */
export class LineError extends TrapsealError {}

/** `problem` ends the sentence "Line 7 …", and quotes nothing of the row. */
export const badLine = (line: number, problem: string, hint?: string): LineError =>
  new LineError('bad-input', `Line ${line} ${problem}.`, hint);

/** The names of a table's columns, or the keys of an object. Rows of one shape share one header. */
export class Header {
  readonly names: string[];
  /** False where the names may be the first item of a file that has no header, and so must not be shown. */
  readonly certain: boolean;
  /** Whether the values have JSON's types, or are all text. */
  readonly typed: boolean;
  readonly #positions: Map<string, number[]>;
  readonly #found = new Map<string, number | undefined>();

  constructor(names: string[], { certain, typed }: { certain: boolean; typed: boolean }) {
    this.names = names;
    this.certain = certain;
    this.typed = typed;
    this.#positions = Map.groupBy(names.keys(), (at) => looseName(names[at] ?? ''));
  }

  position(name: string): number | undefined {
    if (this.#found.has(name)) return this.#found.get(name);
    const alike = this.#positions.get(looseName(name)) ?? [];
    const exact = alike.filter((at) => this.names[at] === name);
    if (alike.length > 1 && exact.length !== 1) {
      throw new TrapsealError('bad-input', `Two columns are named "${name}".`, 'Rename or remove one of them.');
    }
    this.#found.set(name, exact[0] ?? alike[0]);
    return this.#found.get(name);
  }

  /** The column's name as the file spells it. */
  find(name: string): string | undefined {
    const at = this.position(name);
    return at === undefined ? undefined : this.names[at];
  }

  /** A sentence for a hint. */
  describe(): string {
    const names = this.names.filter(Boolean);
    if (!this.certain) return `The first row must name the columns; it has ${count(names.length, 'cell')}.`;
    const shown = names.slice(0, 20).map(mentionColumn);
    return `The columns are ${shown.join(', ')}${names.length > 20 ? ' and more' : ''}.`;
  }

  /** Like `find`, for a column that the user has named. */
  require(name: string): string {
    const found = this.find(name);
    if (found === undefined) throw new TrapsealError('bad-input', `There is no column "${name}".`, this.describe());
    return found;
  }
}

export class Row {
  /** Where the row starts, from 1. In a spreadsheet, its row number. */
  readonly line: number;
  readonly header: Header;
  readonly values: (Json | undefined)[];

  constructor(line: number, header: Header, values: (Json | undefined)[]) {
    this.line = line;
    this.header = header;
    this.values = values;
  }

  /** Gives `undefined` for an empty cell, a null, and a column that the row lacks. */
  get(name: string): Json | undefined {
    const at = this.header.position(name);
    return at === undefined ? undefined : (this.values[at] ?? undefined);
  }
}

const MOST_COLUMNS = 16_384;

export function checkWidth(line: number, cells: number): void {
  if (cells > MOST_COLUMNS) throw badLine(line, `is over the limit of ${count(MOST_COLUMNS, 'column')}`);
}

/** Makes rows of the objects in JSON or YAML. */
export function objectRows(): (line: number, value: unknown) => Row {
  const headers = new Map<string, Header>();
  return (line, value) => {
    if (!isRecord(value)) throw badLine(line, 'is not an object with named fields');
    const names = Object.keys(value);
    checkWidth(line, names.length);
    if (headers.size > 200) headers.clear();
    const shape = JSON.stringify(names);
    const header = headers.get(shape) ?? new Header(names, { certain: true, typed: true });
    headers.set(shape, header);
    return new Row(line, header, Object.values(value));
  };
}

/** Keys under which a JSON or YAML document may hold its rows. A set file uses the first. */
export const LIST_KEYS = ['items', 'tests', 'samples', 'examples', 'rows', 'records', 'data'];

export const twoLists = (): TrapsealError =>
  new TrapsealError('bad-input', 'The file holds two lists of rows.', 'Remove one, or import each alone.');

/** Only one list is read, and another must not be lost in silence. A set file names any stray key by itself. */
export function refuseSecondList({ listKey, wrapper = {} }: About): void {
  const lists = Object.entries(wrapper).filter(([key, value]) => {
    const name = looseName(key);
    return name !== listKey && LIST_KEYS.includes(name) && Array.isArray(value) && value.some(isRecord);
  });
  if (lists.length > 0 && listKey !== 'items') throw twoLists();
}

export const FORMATS = ['csv', 'xlsx', 'json', 'jsonl', 'yaml'] as const;
export type Format = (typeof FORMATS)[number];

export interface ReadOptions {
  /** Column names that the header is likely to hold. They find it below a title, and tell the separator. */
  expected: string[];
  format?: Format;
  encoding?: string;
  sheet?: string;
}

/** What is learnt about a file while it is read. */
export interface About {
  format?: Format;
  sheets?: string[];
  /** The one that was read. */
  sheet?: string;
  /** The key that the rows stand under, and the rest of that document, which is known once the rows end. */
  listKey?: string;
  wrapper?: Record<string, Json>;
  /** What was passed over, in words that quote nothing. */
  notes: string[];
}

/** For what may be said of any number of rows. */
export function note({ notes }: About, text: string): void {
  if (notes.length < 10 && !notes.includes(text)) notes.push(text);
}
