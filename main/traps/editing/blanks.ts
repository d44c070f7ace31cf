import { TrapsealError } from '../../base/errors.ts';
import type { Draft } from '../draft.ts';
import { cellsOf } from '../grid.ts';
import { DEFAULT_FAMILY, type Item } from '../item.ts';
import type { Settings } from '../settings.ts';
import type { Catalogue } from './catalogue.ts';
import { applyChanges, type Change } from './changes.ts';
import { itemGone, vetDecision } from './edit.ts';
import { History } from './history.ts';
import { PageCursor } from './page-cursor.ts';

export type Blank =
  | { what: 'pair'; cell?: string; family?: string }
  | { what: 'control' | 'practice' }
  /** The other half for an item that has none. */
  | { what: 'copy'; of: number };

interface Plan {
  items: Item[];
  changes: Change[];
}

/** Ids are printed and typed as arguments, so they say nothing of the item. */
function freeName(catalogue: Catalogue, stem: string): string {
  const numbered = new RegExp(`^${stem}-(\\d{1,9})(?!\\d)`);
  let last = 0;
  catalogue.each(({ id, pair = '' }) => {
    last = Math.max(last, Number(numbered.exec(id)?.[1] ?? 0), Number(numbered.exec(pair)?.[1] ?? 0));
  });
  return `${stem}-${last + 1}`;
}

/** The last family of that origin, or a new one. */
function familyFor({ families }: Settings, origin: 'grid' | 'control', name: string): [string, Change[]] {
  const known = families.findLast((family) => family.origin === origin || family.name === name);
  return known ? [known.name, []] : [name, [{ setting: 'families', value: [...families, { name, origin }] }]];
}

function keep(settings: Settings, cell: string): Change[] {
  vetDecision(settings, cell, undefined);
  const reason = cellsOf(settings).find(({ name }) => name === cell)?.reason;
  return [{ cell, value: { decision: 'kept', reason } }];
}

function copyOf(draft: Draft, catalogue: Catalogue, key: number): Plan {
  const base = new PageCursor(draft).get(key);
  if (!base) throw itemGone();
  if (base.pair !== undefined && catalogue.filter(({ pair }) => pair === base.pair).length > 1) {
    throw new TrapsealError('refused', 'This item has its other half already.');
  }
  const { target, wrong, defer, why, control, ...shared } = base;
  const name = freeName(catalogue, 'pair');
  const pair = base.pair ?? name;
  return { items: [{ ...shared, id: `${name}-copy`, pair }], changes: [{ key, field: 'pair', value: pair }] };
}

function planFor(draft: Draft, catalogue: Catalogue, settings: Settings, blank: Blank): Plan {
  if (blank.what === 'copy') return copyOf(draft, catalogue, blank.of);
  const input = settings.parts.length > 0 ? Object.fromEntries(settings.parts.map((part) => [part, ''])) : '';
  const id = freeName(catalogue, blank.what);
  if (blank.what === 'pair') {
    const { cell } = blank;
    const [family, declared] = cell ? familyFor(settings, 'grid', 'grid') : [blank.family ?? DEFAULT_FAMILY, []];
    return {
      items: ['base', 'copy'].map((half) => ({ id: `${id}-${half}`, family, pair: id, cell, input })),
      changes: [...declared, ...(cell ? keep(settings, cell) : [])],
    };
  }
  if (blank.what === 'practice') return { items: [{ id, family: 'practice', practice: true, input }], changes: [] };
  const [family, changes] = familyFor(settings, 'control', 'controls');
  return { items: [{ id, family, control: true, input }], changes };
}

/** Adds what the editor then fills in, as one step of undo. Gives the key of the first new item. */
export function addBlank(draft: Draft, catalogue: Catalogue, blank: Blank): number {
  return draft.vault.write(() => {
    const { items, changes } = planFor(draft, catalogue, draft.record.settings, blank);
    const first = draft.add(items);
    draft.edit(({ settings }) => {
      const inverse = [...applyChanges(draft, settings, changes), ...items.map((_, at) => ({ key: first + at }))];
      new History(draft).record(
        { label: `the new ${blank.what === 'practice' ? 'practice item' : blank.what}` },
        inverse,
      );
    });
    return first;
  });
}
