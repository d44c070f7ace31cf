import { z } from 'zod';
import { TrapsealError } from '../../base/errors.ts';
import { isRecord, type Json } from '../../base/json.ts';
import { type Form, formSchema } from '../form.ts';
import { cellName } from '../grid.ts';
import { type Settings, settingsSchema } from '../settings.ts';
import { explain, parseCoercing } from './coerce.ts';
import { type About, looseName, mention } from './rows/row.ts';

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  enum: 'choice',
  bool: 'boolean',
  integer: 'number',
  int: 'number',
  float: 'number',
};

/** A field as people write it: `text`, a list of choices, `0..3`, or an object in our words or JSON Schema's. */
function fieldFrom(name: Json | undefined, given: Json): Json {
  const range = typeof given === 'string' ? /^(-?[\d.]+?)\s*(?:\.\.|to)\s*(-?[\d.]+)$/.exec(given) : null;
  if (range) return fieldFrom(name, { range: range.slice(1) });
  if (!isRecord(given)) return fieldFrom(name, Array.isArray(given) ? { choices: given } : { type: given });
  const choices = given.choices ?? given.choice ?? given.options ?? given.values ?? given.enum;
  const limits = given.range ?? given.number;
  const [low, high] = Array.isArray(limits) ? limits : isRecord(limits) ? [limits.min, limits.max] : [];
  const [min = null, max = null] = [given.min ?? given.minimum ?? low, given.max ?? given.maximum ?? high];
  const stated = String(given.type ?? given.kind ?? ((min ?? max) === null ? 'text' : 'number')).toLowerCase();
  const type = choices ? 'choice' : (TYPE_NAMES[stated] ?? stated);
  const field = { name: given.name ?? name ?? 'answer', type, choices, min, max, description: given.description };
  return Object.fromEntries(Object.entries(field).filter(([, value]) => value !== undefined && value !== null)) as Json;
}

const FIELD_KEYS = ['name', 'type', 'choices', 'options', 'enum', 'min', 'max', 'range', 'description'];
const FIELD_TYPES = ['text', 'choice', 'boolean', 'number'];

/** A form as a list of fields, from a list, a map of names to fields, one field alone, or a list of choices. */
function fieldsFrom(given: Json): Json[] {
  if (Array.isArray(given)) {
    if (!given.every(isRecord)) return [fieldFrom(undefined, given)];
    return given.flatMap((each) => ('name' in each ? [fieldFrom(undefined, each)] : fieldsFrom(each)));
  }
  if (!isRecord(given)) return [fieldFrom(undefined, given)];
  const inner = given.form ?? given.fields ?? given.properties;
  if (typeof inner === 'object' && inner !== null) return fieldsFrom(inner);
  const keys = Object.keys(given);
  const isOneField =
    keys.every((key) => FIELD_KEYS.includes(key)) &&
    (FIELD_TYPES.includes(String(given.type)) ||
      keys.some((key) => ['choices', 'options', 'enum', 'min'].includes(key)));
  return isOneField
    ? [fieldFrom(undefined, given)]
    : Object.entries(given).map(([name, each]) => fieldFrom(name, each));
}

export function readForm(given: Json): Form {
  const result = parseCoercing(formSchema, fieldsFrom(given));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const [at, key] = issue?.path ?? [];
  const problem = key === 'type' ? `must be one of: ${FIELD_TYPES.join(', ')}` : explain(issue);
  const where = `${key ? `"${String(key)}" of ` : ''}${typeof at === 'number' ? `field ${at + 1}` : 'the list of fields'}`;
  throw new TrapsealError(
    'bad-input',
    `In the answer form, ${where} ${problem}.`,
    'A form looks like: {kind: [bug, question], urgency: {min: 0, max: 3}, duplicate: boolean, note: text}',
  );
}

const SETTING_NAMES = new Map(Object.keys(settingsSchema.shape).map((name) => [looseName(name), name]));

/** The settings that a set file states, and no defaults: those would overwrite a draft's own. */
export function settingsOf({ listKey, wrapper }: About, ignore: string[] = []): Partial<Settings> {
  if (listKey === 'tests' && wrapper?.defaultTest && !ignore.includes('defaultTest')) {
    const hint = 'Move its assertions and variables into each test, or pass --ignore defaultTest.';
    throw new TrapsealError('bad-input', 'The file has a "defaultTest", which Trapseal cannot honour.', hint);
  }
  if (listKey !== 'items' || !wrapper) return {};
  const given: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(wrapper)) {
    if (value === null || looseName(key) === listKey || /^(\$schema$|x-)/.test(key) || ignore.includes(key)) continue;
    const name = SETTING_NAMES.get(looseName(key));
    if (!name) {
      const hint = `A set file has ${[...SETTING_NAMES.values()].join(', ')} and items. Pass --ignore KEY for any other.`;
      const fix = /^practice/i.test(key) ? 'List practice items under "items", each with "practice: true".' : hint;
      throw new TrapsealError('bad-input', `The set file has the unknown setting ${mention(key)}.`, fix);
    }
    given[name] = name === 'form' ? readForm(value) : value;
  }
  if (Array.isArray(given.families)) given.families = given.families.map((name) => (isRecord(name) ? name : { name }));
  const result = parseCoercing(settingsSchema, given);
  if (result.success) return Object.fromEntries(Object.entries(result.data).filter(([name]) => name in given));
  const [issue] = result.error.issues;
  throw new TrapsealError('bad-input', `In the set file, "${z.core.toDotPath(issue?.path ?? [])}" ${explain(issue)}.`);
}

const joined = <T>(held: T[], given: T[] | undefined, keyOf: (entry: T) => string = String): T[] => [
  ...new Map([...held, ...(given ?? [])].map((entry) => [keyOf(entry), entry])).values(),
];

/** Single values are replaced and lists are joined, so that a second file takes nothing away. */
export const mergeSettings = (held: Settings, given: Partial<Settings>): Settings => ({
  ...held,
  ...given,
  families: joined(held.families, given.families, ({ name }) => name),
  confounds: joined(held.confounds, given.confounds),
  parts: joined(held.parts, given.parts),
  grid: joined(held.grid, given.grid, cellName),
  forbiddenWords: joined(held.forbiddenWords, given.forbiddenWords),
});
