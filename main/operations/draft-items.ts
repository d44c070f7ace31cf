import { z } from 'zod';
import { TrapsealError } from '../base/errors.ts';
import { count } from '../base/text.ts';
import { lastBlocked } from '../traps/checks/live.ts';
import { judgeDecision } from '../traps/decision.ts';
import { Draft } from '../traps/draft.ts';
import { addBlank } from '../traps/editing/blanks.ts';
import { Catalogue, type Entry } from '../traps/editing/catalogue.ts';
import { type Change, itemField } from '../traps/editing/changes.ts';
import { revise } from '../traps/editing/edit.ts';
import { PageCursor } from '../traps/editing/page-cursor.ts';
import { type Extent, select, selectionSchema } from '../traps/editing/selection.ts';
import type { Item } from '../traps/item.ts';
import { describeHandling } from '../traps/kinds.ts';
import { name, operation, page, type VaultContext } from './operation.ts';

const selected = z.object({ draft: name, where: selectionSchema.default({}) });

async function selectIn(input: z.infer<typeof selected>, context: VaultContext, extent?: Extent) {
  const draft = Draft.named(context.vault, input.draft);
  return { draft, ...(await select(draft, input.where, context, extent)) };
}

const EXCERPT = 140;

/** The start of the input or, if a search found something further on, the text around that. */
function excerptOf({ text, inputLength }: Entry, [pattern]: RegExp[]): string {
  const found = pattern?.exec(text)?.index ?? 0;
  const start = found > 30 && found < inputLength ? found - 12 : 0;
  const excerpt = text.slice(start, Math.min(inputLength, start + EXCERPT)).toWellFormed();
  return `${start > 0 ? '…' : ''}${excerpt.trim().replace(/\s*\n\s*/g, ' · ')}`;
}

/** The members of each pair that one of `entries` is in. */
function pairsOf(catalogue: Catalogue, entries: Entry[]): Map<string | undefined, Entry[]> {
  const names = new Set(entries.map(({ pair }) => pair));
  return Map.groupBy(
    catalogue.filter(({ pair }) => pair !== undefined && names.has(pair)),
    ({ pair }) => pair,
  );
}

/**
 * A page of items. Their text and handling come only with `details`. With `hasty` it answers as soon as the page is
 * full, and `total` is only as far as it counted.
 */
export const listItems = operation(
  selected.extend({ ...page, details: z.boolean().optional(), hasty: z.boolean().optional() }),
  async ({ offset, limit, details, hasty, ...input }, context) => {
    const extent = { withText: details, enough: hasty ? offset + limit : undefined };
    const { draft, catalogue, entries, search } = await selectIn(input, context, extent);
    const shown = entries.slice(offset, offset + limit);
    const [pairs, blocked] = [pairsOf(catalogue, shown), lastBlocked(draft)];
    const items = shown.map((entry) => {
      const { key, id, family, pair, control, practice, kind } = entry;
      const half = pair === undefined ? undefined : pairs.get(pair)?.[0] === entry ? 'base' : 'copy';
      const text = details
        ? { excerpt: excerptOf(entry, search.patterns), handling: describeHandling(entry as Item) }
        : {};
      return { key, id, family, pair, half, control, practice, kind, blocked: blocked.has(key) || undefined, ...text };
    });
    return { total: entries.length, items };
  },
);

/** Where an item stands among those selected and, should it not be there, which one is nearest. */
export const locateItem = operation(selected.extend({ key: z.int() }), async ({ key, ...input }, context) => {
  const { entries } = await selectIn(input, context);
  const index = entries.findIndex((entry) => entry.key === key);
  const nearest = entries.find((entry) => entry.key >= key) ?? entries.at(-1);
  return { index: index < 0 ? undefined : index, nearest: nearest?.key };
});

async function withHalves(input: z.infer<typeof selected>, limit: number, context: VaultContext) {
  const { draft, catalogue, entries } = await selectIn(input, context);
  const asked = entries.slice(0, limit);
  const pairs = pairsOf(catalogue, asked);
  const keys = asked.flatMap((entry) => {
    const halves = pairs.get(entry.pair)?.slice(0, 2);
    return (halves?.includes(entry) ? halves : [entry]).map(({ key }) => key);
  });
  // Read before the items, so that they are never older than it says.
  const { revision = 0, settings } = draft.record;
  const cursor = new PageCursor(draft);
  const items = [...new Set(keys)].flatMap((key) => {
    const item = cursor.get(key);
    return item ? [{ key, item, handling: describeHandling(item) }] : [];
  });
  return { revision, settings, items };
}

/** Whole items, each with the other half of its pair, the base first. This is sealed text. */
export const readItems = operation(selected.extend({ limit: page.limit }), async (input, context) => {
  const { revision, items } = await withHalves(input, input.limit, context);
  return { revision, items };
});

/** What a design that printed `reply` would earn on an item, and on the other half of its pair. */
export const tryReply = operation(selected.extend({ reply: z.string() }), async ({ reply, ...input }, context) => {
  const { settings, items } = await withHalves(input, 1, context);
  const outcomes = items.map(({ key, item }) => {
    if (item.kind === 'task') {
      throw new TrapsealError('refused', 'A task is judged by its oracle.', 'Try it with: trapseal probe NAME');
    }
    const { outcome, reason } = judgeDecision(item, { reply }, settings);
    return { key, id: item.id, outcome, reason };
  });
  return { outcomes };
});

export const addBlankItem = operation(
  z.object({
    draft: name,
    blank: z.discriminatedUnion('what', [
      z.object({ what: z.literal('pair'), cell: z.string().optional(), family: z.string().optional() }),
      z.object({ what: z.enum(['control', 'practice']) }),
      z.object({ what: z.literal('copy'), of: z.int() }),
    ]),
  }),
  async (input, context) => {
    const draft = Draft.named(context.vault, input.draft);
    return { key: addBlank(draft, await Catalogue.of(draft, context), input.blank) };
  },
);

/** `null` empties a field or takes a part out. */
export const editItems = operation(
  selected.extend({
    fields: z.partialRecord(itemField, z.unknown()).default({}),
    parts: z.record(z.string(), z.unknown()).default({}),
  }),
  async ({ fields, parts, ...input }, context) => {
    const changes = [
      ...itemField.options.flatMap((field) => (fields[field] === undefined ? [] : [{ field, value: fields[field] }])),
      ...Object.entries(parts).map(([part, value]) => ({ part, value })),
    ];
    if (changes.length === 0) throw new TrapsealError('usage', 'No change was given.', 'Say what to change.');
    if (fields.input !== undefined && Object.keys(parts).length > 0) {
      throw new TrapsealError('usage', 'Both a whole input and parts of one were given.', 'Give one or the other.');
    }
    const { draft, entries } = await selectIn(input, context);
    revise(draft, `the change to ${count(entries.length, 'item')}`, function* (): Generator<Change> {
      for (const { key } of entries)
        for (const change of changes) yield { key, ...change, value: change.value ?? undefined };
    });
    return { items: entries.length };
  },
);

export const removeItems = operation(selected, async (input, context) => {
  const { draft, entries } = await selectIn(input, context);
  revise(draft, `the removal of ${count(entries.length, 'item')}`, () => entries.map(({ key }) => ({ key })));
  return { items: entries.length };
});
