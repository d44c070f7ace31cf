import { sha256 } from '../../base/bytes.ts';
import { LIMITS, tooLarge } from '../../base/limits.ts';
import type { Item } from '../item.ts';
import { UNNAMED } from './row-items.ts';
import { badLine } from './rows/row.ts';

/** One spelling for a value however it was saved: keys in any order, and numbers and truth values as text. */
function spell(value: unknown): string {
  if (typeof value !== 'object' || value === null) return `${String(value).length}:${value}`;
  if (Array.isArray(value)) return `[${value.map(spell).join('')}]`;
  const keys = Object.keys(value).filter((key) => Reflect.get(value, key) !== undefined);
  return `{${keys.sort().reduce((text, key) => text + spell(key) + spell(Reflect.get(value, key)), '')}}`;
}

/** Stands for all of an item but its id. A field that only says what is true anyway does not count. */
const contentHash = (item: Item): string =>
  sha256(
    spell({
      ...item,
      id: undefined,
      kind: undefined,
      control: item.control || undefined,
      practice: item.practice || undefined,
      defer: item.defer === 'misses' ? undefined : item.defer,
    }),
  ).slice(0, 16);

/** Gives items their ids, and tells which of them a draft does not hold yet, or is to hold in place of its own. */
export class Newcomers {
  /** Where each held item stands, if it may be replaced. */
  readonly #keys: Map<string, number> | undefined;
  readonly #held = new Map<string, string>();
  readonly #lines = new Map<string, number>();
  readonly #repeats = new Map<string, number>();
  readonly #families = new Set<string>();
  #added = 0;
  /** Whether an item that the file gave no id was admitted. */
  hasUnnamed = false;

  constructor(replaces = false) {
    this.#keys = replaces ? new Map() : undefined;
  }

  hold(key: number, item: Item): void {
    this.#held.set(item.id, contentHash(item));
    this.#keys?.set(item.id, key);
  }

  /** The key of the item that an admitted one replaces. */
  replaced({ id }: Item): number | undefined {
    return this.#keys?.get(id);
  }

  /** The name comes from the content, so it is the same in any file. The second of two equal rows ends in `-2`. */
  #nameFor(items: Item[]): string {
    const hashes = items.map(contentHash);
    const name = hashes.length > 1 ? sha256(hashes.join()).slice(0, 16) : (hashes[0] ?? '');
    if (!this.#lines.has(items.length > 1 ? `${name}-base` : name)) return name;
    this.#repeats.set(name, (this.#repeats.get(name) ?? 1) + 1);
    return `${name}-${this.#repeats.get(name)}`;
  }

  /** Takes the one or two items of a row, and returns those that are new or replace another. */
  admit(items: Item[], line: number): Item[] {
    const name = items[0]?.id === UNNAMED ? this.#nameFor(items) : undefined;
    return items.filter((item, at) => {
      if (name) item.id = items.length === 1 ? name : `${name}-${at === 0 ? 'base' : 'copy'}`;
      if (item.pair === UNNAMED) item.pair = name;
      const earlier = this.#lines.get(item.id);
      if (earlier)
        throw badLine(
          line,
          `repeats the id "${item.id.slice(0, 80)}" of line ${earlier}`,
          'Give each item its own id, or pass --ignore with the id column.',
        );
      this.#lines.set(item.id, line);
      const held = this.#held.get(item.id);
      // An id of ours shows that the row was imported before, even if its item has been edited since.
      if (held && (name || held === contentHash(item))) return false;
      if (held && this.#keys) return true;
      if (held) {
        const hint = 'Pass --replace if it is a new version of that item. If not, give it another id.';
        throw badLine(line, `has the id "${item.id.slice(0, 80)}", which the draft holds with other content`, hint);
      }
      if (name) this.hasUnnamed = true;
      if (++this.#added + this.#held.size > LIMITS.items) throw tooLarge('The draft', LIMITS.items, 'items');
      if (this.#families.add(item.family).size > LIMITS.families)
        throw tooLarge('The file', LIMITS.families, 'families');
      return true;
    });
  }

  /** Whether an item with this id was admitted. */
  brings(id: string): boolean {
    return this.#lines.has(id) && !this.#held.has(id);
  }
}
