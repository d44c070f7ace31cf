import { inSlices, type Work, whenIdle } from '../../base/work.ts';
import { type Draft, itemFromLine } from '../draft.ts';
import type { Item } from '../item.ts';
import { textsOf } from '../parts.ts';
import { labelsOf, Search, Sieve } from '../search.ts';

type Listed = 'id' | 'family' | 'pair' | 'control' | 'practice' | 'cell' | 'kind' | 'defer' | 'target';

/** As much of an item as lists, filters and counts need. */
export interface Entry extends Pick<Item, Listed> {
  key: number;
  /** All that a search looks through, starting with the input. Empty in a catalogue without text. */
  text: string;
  inputLength: number;
}

interface Page {
  revision: number;
  entries: Entry[];
  sieve?: Sieve;
  /** The last search, which is asked for again with each page of its results. */
  found?: { search: string; entries: Entry[] };
}

function entryOf(key: number, item: Item, withText: boolean): Entry {
  const { id, family, pair, control, practice, cell, kind, defer, target } = item;
  const texts = withText ? textsOf(item.input) : [];
  const inputLength = texts.reduce((sum, { length }) => sum + length + 1, 0);
  if (withText) texts.push(labelsOf(item).join('\n'));
  return { key, id, family, pair, control, practice, cell, kind, defer, target, text: texts.join('\n'), inputLength };
}

function addSieve(page: Page): void {
  const { entries } = page;
  page.sieve = new Sieve(
    entries.length,
    entries.reduce((sum, { text }) => sum + text.length / entries.length, 0),
  );
  for (const { text } of entries) page.sieve.add(text);
}

function searchPage(page: Page, search: Search): Entry[] {
  if (search.isEmpty) return page.entries;
  if (page.found?.search !== search.text) {
    const entries = page.entries.filter(
      ({ text }, at) => (page.sieve?.mayMatch(at, search) ?? true) && search.matches(text),
    );
    page.found = { search: search.text, entries };
  }
  return page.found.entries;
}

/** One draft's items in memory. After an edit, from this process or another, only the changed pages are read again. */
export class Catalogue {
  readonly #draft: Draft;
  readonly #withText: boolean;
  /** By first key. New pages come last, so this is also the order of the items. */
  readonly #pages = new Map<number, Page>();
  readonly #withoutSieve: Page[] = [];

  private constructor(draft: Draft, withText: boolean) {
    this.#draft = draft;
    this.#withText = withText;
  }

  /** Up to date at the moment that it resolves. Only the last draft asked for is kept, until the vault locks. */
  static async of(draft: Draft, work: Work, withText = false): Promise<Catalogue> {
    const kept = draft.vault.memo<{ catalogue?: Catalogue }>('catalogue', () => ({}));
    if (!kept.catalogue || kept.catalogue.#draft.id !== draft.id || (withText && !kept.catalogue.#withText)) {
      kept.catalogue = new Catalogue(draft, withText);
    }
    const { catalogue } = kept;
    while (await inSlices(catalogue.#catchUp(), work));
    whenIdle(catalogue.#withoutSieve.splice(0).values().map(addSieve));
    return catalogue;
  }

  *#catchUp() {
    const pages = this.#draft.lines.pages();
    for (const [done, { first, revision }] of pages.entries()) {
      if ((this.#pages.get(first)?.revision ?? 0) >= revision) continue;
      const entries = this.#draft.lines
        .readPage(first)
        .flatMap((line, slot) => (line.length > 0 ? [entryOf(first + slot, itemFromLine(line), this.#withText)] : []));
      const page = { revision, entries };
      this.#pages.set(first, page);
      if (this.#withText) this.#withoutSieve.push(page);
      yield { step: 'Reading the draft', done, total: pages.length };
    }
  }

  /** Searches every page, without keeping other requests waiting, so that `filter` finds that done. */
  async prepare(search: Search, work: Work): Promise<void> {
    const steps = this.#pages.values().map((page, done) => {
      searchPage(page, search);
      return { step: 'Searching', done, total: this.#pages.size };
    });
    await inSlices(steps, work);
  }

  /** The entries that hold every word of `search` and pass `test`, in order. It stops at the page that gives `enough`. */
  filter(test: (entry: Entry) => unknown, search = new Search(), enough = Number.POSITIVE_INFINITY): Entry[] {
    const passed: Entry[] = [];
    for (const page of this.#pages.values()) {
      if (passed.length >= enough) break;
      for (const entry of searchPage(page, search)) if (test(entry)) passed.push(entry);
    }
    return passed;
  }

  each(visit: (entry: Entry) => void): void {
    for (const { entries } of this.#pages.values()) for (const entry of entries) visit(entry);
  }
}
