import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { TrapsealError } from '../../base/errors.ts';
import { isRecord, type Json } from '../../base/json.ts';
import type { Draft } from '../draft.ts';
import { cellName } from '../grid.ts';
import { explain } from '../import/coerce.ts';
import { decisionItemSchema, type Item, itemSchema, type TaskItem } from '../item.ts';
import { partsOf } from '../parts.ts';
import { cellSchema, type Settings, settingsSchema } from '../settings.ts';
import { taskFields } from '../task.ts';
import { PageCursor } from './page-cursor.ts';

export const itemField = decisionItemSchema.omit({ kind: true }).keyof();

const taskField = z.object(taskFields).keyof();

/** Some fields of an item, and some parts of its input. */
export const patchSchema = z
  .strictObject({ ...decisionItemSchema.shape, parts: z.record(z.string(), z.unknown()) })
  .omit({ kind: true })
  .partial();

const values = {
  /** Left out, the place is emptied. */
  value: z.unknown().optional(),
  /** What the writer saw there. */
  was: z.unknown().optional(),
};

/** A change names the smallest place that it can, so that two writers who touch different places both keep their work. */
export const changeSchema = z.union([
  z.strictObject({ key: z.int().min(0), field: z.enum([...itemField.options, ...taskField.options]), ...values }),
  z.strictObject({ key: z.int().min(0), part: z.string(), ...values }),
  z.strictObject({ setting: settingsSchema.omit({ grid: true }).keyof(), ...values }),
  z.strictObject({ cell: z.string(), ...values }),
]);

export type Edit = z.infer<typeof changeSchema>;
/** An edit, a whole item put in or taken out, or the whole grid. */
export type Change = Edit | (({ key: number } | { setting: keyof Settings }) & { value?: unknown; was?: unknown });
type ItemChange = Extract<Change, { key: number }>;

export const placeOf = ({ value, was, ...place }: Change): string => JSON.stringify(Object.entries(place).sort());

function checked<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const [field] = issue?.path ?? [];
  throw new TrapsealError('bad-input', `${typeof field === 'string' ? `"${field}"` : what} ${explain(issue)}.`);
}

const without = (record: object, name: string) =>
  Object.fromEntries(Object.entries(record).filter(([each]) => each !== name));

const withEntry = (record: object, name: string, value: unknown) =>
  value === undefined ? without(record, name) : { ...record, [name]: value };

function withPart(input: Json | undefined, part: string, value: unknown): unknown {
  if (isRecord(input)) return withEntry(input, part, value);
  if (Array.isArray(input) && partsOf(input).has(part)) return input.with(Number(part) - 1, (value ?? '') as Json);
  if (part === '' && !Array.isArray(input)) return value;
  if (input === undefined || input === '') return withEntry({}, part, value);
  throw new TrapsealError('bad-input', 'The input has no such part.', 'Give the whole input instead.');
}

/** The item after the change, and what stood in the changed place before. */
function changeItem(item: Item | undefined, change: ItemChange): [Item | undefined, unknown] {
  if (!('field' in change || 'part' in change)) return [change.value as Item | undefined, item];
  if (!item) return [item, change.value];
  const [field, value, before] =
    'part' in change
      ? ['input', withPart(item.input, change.part, change.value), partsOf(item.input).get(change.part)]
      : [change.field, change.value, (item as TaskItem)[change.field]];
  const changed = withEntry(item, field, value);
  checked(itemSchema, changed, 'The item');
  return [changed as Item, before];
}

const decisionSchema = cellSchema.pick({ decision: true, reason: true });

function changeCell(settings: Settings, name: string, value: unknown): unknown {
  const held = settings.grid.find((cell) => cellName(cell) === name);
  settings.grid = settings.grid.filter((cell) => cell !== held);
  if (value !== undefined) {
    const cut = name.lastIndexOf('/');
    const place = { part: name.slice(0, cut), word: name.slice(cut + 1) };
    settings.grid.push(checked(cellSchema, { ...(value as object), ...place }, 'The cell'));
  }
  return held && decisionSchema.parse(held);
}

function changeSetting(settings: Settings, name: keyof Settings, value: unknown): unknown {
  const before = settings[name];
  Object.assign(settings, { [name]: checked<unknown>(settingsSchema.shape[name], value, `"${name}"`) });
  return before;
}

/** Makes each change as it is drawn from the result, which gives the changes that take them back. */
export function* applyChanges(draft: Draft, settings: Settings, changes: Iterable<Change>): Generator<Change> {
  const cursor = new PageCursor(draft);
  for (const { was, ...change } of changes) {
    let before: unknown;
    if ('setting' in change) before = changeSetting(settings, change.setting, change.value);
    else if ('cell' in change) before = changeCell(settings, change.cell, change.value);
    else {
      const [item, held] = changeItem(cursor.get(change.key), change);
      before = held;
      if (!isDeepStrictEqual(before, change.value)) cursor.set(change.key, item);
    }
    if (!isDeepStrictEqual(before, change.value)) yield { ...change, value: before };
  }
  cursor.flush();
}
