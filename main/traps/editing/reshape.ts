import { TrapsealError } from '../../base/errors.ts';
import { isRecord } from '../../base/json.ts';
import type { Draft } from '../draft.ts';
import type { Form } from '../form.ts';
import { cellName, cellsOf } from '../grid.ts';
import type { Target } from '../item.ts';
import { GUIDE_WORDS, type Settings } from '../settings.ts';
import { isOperator } from '../target.ts';
import type { Change } from './changes.ts';

const renameKey = (record: object, from: string, to: string) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name === from ? to : name, value]));

/** Its decisions, its text in every input, and the items from its cells go with it. */
export function* renamePart(draft: Draft, settings: Settings, from: string, to: string): Generator<Change> {
  if (!settings.parts.includes(from)) throw new TrapsealError('not-found', 'The grid has no such part.');
  if (from === to) return;
  const taken = new TrapsealError('exists', 'Another part has that name.', 'Choose another name.');
  if (settings.parts.includes(to)) throw taken;
  yield { setting: 'parts', value: settings.parts.map((part) => (part === from ? to : part)) };
  const moved = new Map(GUIDE_WORDS.map((word) => [cellName({ part: from, word }), cellName({ part: to, word })]));
  for (const { name, decision, reason } of cellsOf(settings)) {
    const cell = moved.get(name);
    if (cell && decision !== 'undecided') yield* [{ cell: name }, { cell, value: { decision, reason } }];
  }
  for (const [key, { input, cell = '' }] of draft.items()) {
    if (moved.has(cell)) yield { key, field: 'cell', value: moved.get(cell) };
    if (!isRecord(input) || !Object.hasOwn(input, from)) continue;
    if (Object.hasOwn(input, to)) throw taken;
    yield { key, field: 'input', value: renameKey(input, from, to) };
  }
}

/** The decisions on a part that is left out go with it. What items hold in it stays. */
export function* setParts(settings: Settings, parts: string[]): Generator<Change> {
  yield { setting: 'parts', value: [...new Set(parts)] };
  for (const cell of settings.grid) if (!parts.includes(cell.part)) yield { cell: cellName(cell) };
}

/** Where the new name is taken, the two families become one. */
export function* renameFamily(draft: Draft, { families }: Settings, from: string, to: string): Generator<Change> {
  let found = families.some(({ name }) => name === from);
  for (const [key, { family }] of draft.items()) {
    if (family !== from) continue;
    found = true;
    yield { key, field: 'family', value: to };
  }
  if (!found) throw new TrapsealError('not-found', `There is no family named "${from}".`);
  const merges = from !== to && families.some(({ name }) => name === to);
  const kept = merges ? families.filter(({ name }) => name !== from) : families;
  yield { setting: 'families', value: kept.map((family) => (family.name === from ? { ...family, name: to } : family)) };
}

/** Old names of fields, each with its new name, or with `null` where its conditions are to go. */
type Moves = Map<string, string | null>;

/** `undefined` where nothing is left of the target. */
function moveFields(target: Target, moves: Moves): Target | undefined {
  if (typeof target !== 'object') return target;
  const isList = Array.isArray(target);
  const kept = Object.entries(target).flatMap(([key, operand]): [string, Target][] => {
    const name = isList || !moves.has(key) ? key : moves.get(key);
    const moved = isList || isOperator(key) ? moveFields(operand, moves) : operand;
    return name && moved !== undefined ? [[name, moved]] : [];
  });
  if (kept.length === 0) return undefined;
  return isList ? kept.map(([, each]) => each) : Object.fromEntries(kept);
}

const namesField = (target: Target): boolean =>
  typeof target === 'object' &&
  Object.entries(target).some(([key, operand]) => (!Array.isArray(target) && !isOperator(key)) || namesField(operand));

/** Targets follow their fields. A bare target, which spoke of a form's only field, names it once there are more. */
export function* changeForm(draft: Draft, settings: Settings, form: Form, moves: Moves): Generator<Change> {
  yield { setting: 'form', value: form };
  const [only, second] = settings.form.map(({ name }) => name);
  const stays = only !== undefined && form.some(({ name }) => name === (moves.get(only) ?? only));
  const wraps = stays && second === undefined && form.length > 1;
  if (!wraps && [...moves].every(([from, to]) => from === to)) return;
  for (const [key, item] of draft.items()) {
    for (const field of ['target', 'wrong'] as const) {
      const target = item[field];
      if (target === undefined) continue;
      yield { key, field, value: moveFields(wraps && !namesField(target) ? { [only]: target } : target, moves) };
    }
  }
}
