import { z } from 'zod';
import { TrapsealError } from '../../base/errors.ts';
import type { Work } from '../../base/work.ts';
import { findingsIn } from '../checks/live.ts';
import type { Draft } from '../draft.ts';
import { Search } from '../search.ts';
import { Catalogue, type Entry } from './catalogue.ts';

const ROLES = {
  paired: ({ pair }) => pair !== undefined,
  unpaired: ({ pair, control, practice }) => pair === undefined && !control && !practice,
  control: ({ control }) => control,
  practice: ({ practice }) => practice,
  task: ({ kind }) => kind === 'task',
} satisfies Record<string, (entry: Entry) => unknown>;

/** Some of a draft's items: those that meet everything that is given. */
export const selectionSchema = z.object({
  keys: z.array(z.int()).optional(),
  /** The keys of items to leave out. */
  except: z.array(z.int()).optional(),
  /** Ids, or `@` and a key for an item whose id is blank or repeated. */
  ids: z.array(z.string()).optional(),
  search: z.string().max(1000).optional(),
  family: z.string().optional(),
  role: z.enum(Object.keys(ROLES) as (keyof typeof ROLES)[]).optional(),
  cell: z.string().optional(),
  /** The name of a check, for the items that fail it. */
  check: z.string().optional(),
});

export type Selection = z.infer<typeof selectionSchema>;

function keysOfIds(catalogue: Catalogue, ids: string[]): Set<number> {
  const wanted = new Set(ids);
  const named = catalogue.filter(({ id, key }) => wanted.has(id) || wanted.has(`@${key}`));
  const found = new Set(named.flatMap(({ id, key }) => [id, `@${key}`]));
  const unknown = ids.find((id) => !found.has(id));
  if (unknown === undefined) return new Set(named.map(({ key }) => key));
  throw new TrapsealError('not-found', `No item has the id "${unknown}".`, 'List them with: trapseal item list NAME');
}

export interface Extent {
  withText?: boolean;
  /** The search may stop once it has found this many. */
  enough?: number;
}

export async function select(draft: Draft, selection: Selection, work: Work, { withText, enough }: Extent = {}) {
  const { keys, ids, family, role, cell, check } = selection;
  const search = new Search(selection.search);
  const failing =
    check === undefined ? undefined : (await findingsIn(draft, work)).filter((each) => each.check === check);
  const current = () => Catalogue.of(draft, work, withText || !search.isEmpty);
  if (!search.isEmpty && enough === undefined) await (await current()).prepare(search, work);
  const catalogue = await current();
  const allowed = [
    keys && new Set(keys),
    ids && keysOfIds(catalogue, ids),
    failing && new Set(failing.flatMap(({ items }) => items.map(({ key }) => key))),
  ].reduce((all, each) => (all && each ? new Set(all.values().filter((key) => each.has(key))) : (all ?? each)));
  const except = selection.except && new Set(selection.except);
  const entries = catalogue.filter(
    (entry) =>
      (family === undefined || entry.family === family) &&
      (cell === undefined || entry.cell === cell) &&
      (role === undefined || ROLES[role](entry)) &&
      !except?.has(entry.key) &&
      (!allowed || allowed.has(entry.key)),
    search,
    enough ?? allowed?.size,
  );
  return { catalogue, entries, search };
}
