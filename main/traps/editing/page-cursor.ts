import type { PageInfo } from '../../../store/line-list.ts';
import { type Draft, itemFromLine, itemLine } from '../draft.ts';
import type { Item } from '../item.ts';

/** Reads and writes items by key, a page at a time. Going through keys in order decrypts each page once. */
export class PageCursor {
  readonly #draft: Draft;
  readonly #pages: PageInfo[];
  readonly #written = new Map<number, Item | undefined>();
  #first = 0;
  #lines: Buffer[] = [];

  constructor(draft: Draft) {
    this.#draft = draft;
    this.#pages = draft.lines.pages();
  }

  get(key: number): Item | undefined {
    if (key < this.#first || key >= this.#first + this.#lines.length) {
      this.flush();
      this.#first = this.#pages.findLast(({ first }) => first <= key)?.first ?? 0;
      this.#lines = this.#draft.lines.readPage(this.#first);
    }
    if (this.#written.has(key)) return this.#written.get(key);
    const line = this.#lines[key - this.#first];
    return line?.length ? itemFromLine(line) : undefined;
  }

  /** For the key that was last read. `undefined` removes the item. */
  set(key: number, item: Item | undefined): void {
    this.#written.set(key, item);
  }

  flush(): void {
    if (this.#written.size === 0) return;
    this.#draft.lines.replace([...this.#written].map(([key, item]) => [key, item ? itemLine(item) : null]));
    this.#written.clear();
    this.#lines = [];
  }
}
