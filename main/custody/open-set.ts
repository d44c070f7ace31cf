import { isDeepStrictEqual } from 'node:util';
import { TrapsealError } from '../base/errors.ts';
import { parseJson } from '../base/json.ts';
import { LIMITS, tooLarge } from '../base/limits.ts';
import { breathe, type Work } from '../base/work.ts';
import { Census } from '../traps/census.ts';
import { countCells } from '../traps/grid.ts';
import { type Item, itemSchema } from '../traps/item.ts';
import { type Notes, notesSchema } from './draft-contents.ts';
import { leavesOf, notAsCommitted } from './leaves.ts';
import type { Manifest, SetFile } from './manifest.ts';
import type { SetKeys } from './set-keys.ts';

const SALT_FIELD = /^\{"salt":"[0-9a-f]{32}",/;
const SALT_FIELD_BYTES = 43;

export function parseItem(line: Buffer | string): Item {
  if (line.length > LIMITS.itemBytes + SALT_FIELD_BYTES) throw tooLarge('An item', LIMITS.itemBytes, 'bytes');
  const text = line.toString();
  if (!SALT_FIELD.test(text)) throw notAsCommitted('An item of the set does not start with its salt.');
  return parseJson(itemSchema, text, 'an item of the set', 'not-as-committed');
}

function parseOutline(line: Buffer): Item {
  const outline = parseItem(line);
  outline.input = undefined;
  return outline;
}

/** A set's items, in memory only, proved to be those that its manifest commits to. An item is known by its place. */
export class OpenSet {
  readonly file: SetFile;
  readonly manifest: Manifest;
  readonly notes: Notes;
  /** Leaf 0 is the notes, so item n is leaf n + 1. */
  readonly leaves: Buffer[];
  /** The items without their inputs: all that judging and counting need. */
  readonly outlines: Item[];

  private constructor(file: SetFile, leaves: Buffer[], outlines: Item[]) {
    this.file = file;
    this.manifest = file.statement;
    this.leaves = leaves;
    this.outlines = outlines;
    this.notes = parseJson(notesSchema, leaves[0] ?? '', "the set's notes", 'not-as-committed');
  }

  static async open(file: SetFile, keys: SetKeys, work: Work): Promise<OpenSet> {
    const leaves: Buffer[] = [];
    const outlines: Item[] = [];
    let flaw: unknown;
    for await (const batch of leavesOf(file, keys.items)) {
      try {
        for (const line of flaw ? [] : batch) if (leaves.push(line) > 1) outlines.push(parseOutline(line));
      } catch (error) {
        // It is the sealer's only once the lines have proved to be those that the sealer signed.
        flaw = error;
      }
      await breathe(work, { step: 'Decrypting', done: outlines.length, total: file.statement.items });
    }
    if (flaw) throw flaw;
    return new OpenSet(file, leaves, outlines);
  }

  get size(): number {
    return this.outlines.length;
  }

  get meanItemBytes(): number {
    return this.file.body.length / this.size;
  }

  /** An item's JSON without its opening brace and its salt. */
  fieldsOf(index: number): Buffer {
    const line = this.leaves[index + 1];
    if (!line || index < 0) throw new TrapsealError('not-found', 'The set has no such item.');
    return line.subarray(SALT_FIELD_BYTES);
  }

  item(index: number): Item {
    return JSON.parse(`{${this.fieldsOf(index)}`);
  }

  indexOf(id: string): number {
    const index = this.outlines.findIndex((item) => item.id === id);
    if (index === -1) throw new TrapsealError('not-found', 'The set has no item with that id.');
    return index;
  }

  /** Throws if the public names and counts are not those of the items. */
  checkCounts(): void {
    const census = new Census();
    for (const item of this.outlines) census.add(item);
    const { families, pairs, controls, grid } = this.manifest;
    const wrong = families.find(({ name, items }) => census.families.get(name) !== items);
    if (wrong) {
      const found = census.families.get(wrong.name) ?? 0;
      throw notAsCommitted(`The manifest states ${wrong.items} items in "${wrong.name}", but there are ${found}.`);
    }
    if (census.pairs !== pairs)
      throw notAsCommitted(`The manifest states ${pairs} pairs, but there are ${census.pairs}.`);
    if (census.controls !== controls) {
      throw notAsCommitted(`The manifest states ${controls} controls, but there are ${census.controls}.`);
    }
    if (!isDeepStrictEqual(census.oracles, this.manifest.oracles)) {
      throw notAsCommitted("The manifest does not state what the tasks' oracles need.");
    }
    if (!isDeepStrictEqual(countCells(this.notes), grid)) {
      throw notAsCommitted("The manifest's grid counts are not those of the sealed decisions.");
    }
  }
}

/** All that judging and counting need of a set, without the memory that its inputs take. */
export type SetOutline = Pick<OpenSet, 'manifest' | 'outlines' | 'size'>;
