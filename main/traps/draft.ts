import { randomUUID } from 'node:crypto';
import { Documents } from '../../store/documents.ts';
import { LineList } from '../../store/line-list.ts';
import type { Vault } from '../../store/vault.ts';
import { TrapsealError } from '../base/errors.ts';
import { isTooDeep } from '../base/json.ts';
import { LIMITS, tooLarge } from '../base/limits.ts';
import { forgetSurvey } from './checks/survey-store.ts';
import { History } from './editing/history.ts';
import type { Item } from './item.ts';
import type { ProbeMark } from './probe-state.ts';
import { forgetProbe } from './probe-store.ts';
import { type Settings, settingsSchema } from './settings.ts';

export interface DraftRecord {
  name: string;
  settings: Settings;
  /** Files that items were imported from, which may still lie in plain text. */
  sources: string[];
  /** Each task's last probe. */
  probes?: Record<string, ProbeMark>;
  /** The commit hash, once sealed. The draft cannot change after that. */
  commit?: string;
  /** Grows with every edit, so that a reader can tell whether it has seen one. */
  revision?: number;
}

const records = (vault: Vault) => new Documents<DraftRecord>(vault, 'drafts');

export function noteSources(record: DraftRecord, paths: Iterable<string>): void {
  record.sources = [...new Set([...record.sources, ...paths])];
}

/** An item as it is stored and, with a salt in front, as it is sealed. */
export function itemLine(item: Item): string {
  if (isTooDeep(item, LIMITS.depth + 1)) throw tooLarge("An item's nesting", LIMITS.depth, 'levels');
  const line = JSON.stringify(item);
  if (line.length * 3 > LIMITS.itemBytes && Buffer.byteLength(line) > LIMITS.itemBytes) {
    throw tooLarge('An item', LIMITS.itemBytes, 'bytes');
  }
  return line;
}

export const itemFromLine = (line: Buffer | string): Item => JSON.parse(line.toString());

/** A set that is being written. It lives in the sealer's vault, encrypted. */
export class Draft {
  readonly vault: Vault;
  readonly id: string;
  /** Lines made by `itemLine`. Change them inside `edit`. */
  readonly lines: LineList;
  /** Harvested comments. They stay with the draft, and are never sealed. */
  readonly candidates: LineList;

  /** A new draft exists once `create` is called, so items can be batched for it before anything is stored. */
  constructor(vault: Vault, id: string = randomUUID()) {
    this.vault = vault;
    this.id = id;
    this.lines = new LineList(vault, id);
    this.candidates = new LineList(vault, `${id}/candidates`);
  }

  static all(vault: Vault): Draft[] {
    return records(vault)
      .entries()
      .map(([id]) => new Draft(vault, id));
  }

  static find(vault: Vault, name: string): Draft | undefined {
    const found = records(vault)
      .entries()
      .find(([, record]) => record.name === name);
    return found && new Draft(vault, found[0]);
  }

  /** Takes a draft's id too, by which the window holds on to one that is renamed elsewhere. */
  static named(vault: Vault, name: string): Draft {
    const draft = records(vault).get(name) ? new Draft(vault, name) : Draft.find(vault, name);
    if (draft) return draft;
    throw new TrapsealError('not-found', `There is no draft named "${name}".`, 'List them with: trapseal drafts');
  }

  #claim(name: string): void {
    if ((Draft.find(this.vault, name) ?? this).id === this.id) return;
    throw new TrapsealError('exists', `A draft named "${name}" already exists.`, 'Choose another name.');
  }

  create(name: string, settings: Partial<Settings> = {}): this {
    this.vault.write(() => {
      this.#claim(name);
      records(this.vault).put(this.id, {
        name,
        settings: settingsSchema.parse({ title: name, ...settings }),
        sources: [],
      });
    });
    return this;
  }

  /** The name is no part of a set, so a sealed draft can be renamed too. */
  rename(name: string): void {
    this.vault.write(() => {
      this.#claim(name);
      this.#save({ ...this.record, name });
    });
  }

  #save(record: DraftRecord): void {
    records(this.vault).put(this.id, { ...record, revision: (record.revision ?? 0) + 1 });
  }

  get revision(): number {
    return this.record.revision ?? 0;
  }

  get record(): DraftRecord {
    const record = records(this.vault).get(this.id);
    if (!record) throw new TrapsealError('not-found', 'This draft has been deleted.');
    return record;
  }

  /** The record of a draft that may still change. */
  unsealedRecord(): DraftRecord {
    const { record } = this;
    if (!record.commit) return record;
    throw new TrapsealError(
      'refused',
      `"${record.name}" is sealed, and a sealed set is never edited.`,
      'Use another name for a new draft, or withdraw an item with an erratum.',
    );
  }

  /** One transaction on an unsealed draft. Changes that `change` makes to the record are saved. */
  edit<T>(change: (record: DraftRecord) => T): T {
    return this.vault.write(() => {
      const record = this.unsealedRecord();
      const result = change(record);
      if (this.lines.length > LIMITS.items) throw tooLarge('The draft', LIMITS.items, 'items');
      this.#save(record);
      return result;
    });
  }

  /** Returns the key of the first; the others follow it. */
  add(items: Iterable<Item>): number {
    const batch = this.lines.batch();
    for (const item of items) batch.add(itemLine(item));
    return this.edit(() => this.lines.append(batch.finish()));
  }

  *items(): Generator<[key: number, item: Item]> {
    for (const [key, line] of this.lines.entries()) yield [key, itemFromLine(line)];
  }

  remove(): void {
    this.vault.write(() => {
      this.lines.clear();
      new History(this).clear();
      forgetSurvey(this);
      this.candidates.clear();
      for (const { hash } of Object.values(this.record.probes ?? {})) forgetProbe(this, hash);
      records(this.vault).delete(this.id);
    });
  }
}
