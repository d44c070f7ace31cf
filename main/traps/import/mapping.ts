import { z } from 'zod';
import { TrapsealError } from '../../base/errors.ts';

import type { Form } from '../form.ts';
import { type Header, looseName } from './rows/row.ts';

const column = z.string().min(1);
/** One half of a pair that sits in a row: its input's column, and its answer or the column that holds it. */
const half = z.object({ column, answer: z.string().optional(), target: column.optional() });

/** What the sealer says about the columns. Whatever is left out is guessed from the usual names. */
export const mappingSchema = z.object({
  input: z.array(column).optional(),
  /** Each is `COL` or `FIELD=COL`. */
  target: z.array(column).optional(),
  id: column.optional(),
  family: column.optional(),
  pair: column.optional(),
  control: column.optional(),
  practice: column.optional(),
  why: column.optional(),
  metadata: z.array(column).optional(),
  ignore: z.array(column).optional(),
  halves: z.tuple([half, half]).optional(),
  /** The family of rows that name none. */
  familyName: z.string().trim().min(1).optional(),
});
export type Mapping = z.infer<typeof mappingSchema>;

/** Nothing but `family` and `practice` themselves may make a column public, so those have no other names. */
const ROLE_NAMES = {
  id: ['id'],
  family: ['family'],
  pair: ['pair', 'pair_id'],
  control: ['control', 'is_control'],
  practice: ['practice'],
  why: ['why', '__description'],
  defer: ['defer'],
  wrong: ['wrong'],
  cell: ['cell'],
  source: ['source'],
  seed: ['seed'],
  metadata: ['metadata'],
};
export type Role = keyof typeof ROLE_NAMES;
const ROLES = Object.keys(ROLE_NAMES) as Role[];

/** In tiers: the first tier that has a column decides, and two in one tier are not guessed between. */
const INPUT_NAMES = [['input'], ['vars'], ['question', 'prompt', 'text', 'query', 'problem', 'messages', 'sentence']];
const TARGET_NAMES = [['target'], ['ideal', 'expected', 'expected_output', 'expected_answer'], ['answer', 'label']];
const CONTEXT_NAMES = ['context', 'passage'];

/** Marks a column that holds JSON in a table of text, as an export writes it. */
export const JSON_SUFFIX = '_json';

/** Which column plays which part, under the names that the file gives them. */
export interface Plan {
  /** A column may have a twin that holds JSON; a row fills one of the two. */
  input: string[][];
  /** Whether the input is an object of its columns even if there is only one. */
  inputIsObject: boolean;
  choices?: string;
  targets: { field?: string; columns: string[] }[];
  assertions: string[];
  roles: Partial<Record<Role, string[]>>;
  kept: string[];
  unused: string[];
}

/** `FIELD=COL`, unless a column has that very name. */
export function splitTarget(given: string, header?: Header): { field?: string; column: string } {
  const at = given.indexOf('=');
  return at < 1 || header?.find(given) ? { column: given } : { field: given.slice(0, at), column: given.slice(at + 1) };
}

/** The columns that the sealer has named. */
export function namedColumns(mapping: Mapping, header?: Header): string[] {
  const { input = [], target = [], metadata = [], halves = [], id, family, pair, control, practice, why } = mapping;
  return [
    ...input,
    ...target.map((given) => splitTarget(given, header).column),
    ...halves.flatMap((each) => [each.column, each.target]),
    ...[...metadata, id, family, pair, control, practice, why],
  ].filter((name) => name !== undefined);
}

export function expectedColumns(mapping: Mapping, form: Form): string[] {
  const usual = [...INPUT_NAMES, ...TARGET_NAMES, ...Object.values(ROLE_NAMES), 'choices', '__expected', '__expected1'];
  const twins = ['input', 'target', 'id', 'family'].map((name) => name + JSON_SUFFIX);
  return [...namedColumns(mapping), ...usual.flat(), ...twins, ...form.map(({ name }) => name)];
}

export function planFor(header: Header, mapping: Mapping, form: Form): Plan {
  const taken = new Set([...namedColumns(mapping, header), ...(mapping.ignore ?? [])].map((name) => header.find(name)));
  const free = () => header.names.filter((name) => name && !taken.has(name));
  const take = (names: string[]) => {
    for (const name of names) taken.add(name);
    return names;
  };
  const find = (name: string) =>
    (header.typed ? [name] : [name, name + JSON_SUFFIX]).flatMap((each) => header.find(each) ?? []);
  const findFree = (name: string) => find(name).filter((found) => !taken.has(found));
  const guess = (tiers: string[][], flag: string): string[][] => {
    const tier = tiers.find((names) => names.some((name) => findFree(name).length > 0)) ?? [];
    const found = tier.filter((name) => findFree(name).length > 0);
    if (found.length < 2) return found.map((name) => take(findFree(name)));
    const names = found.map((name) => `"${name}"`).join(' or ');
    throw new TrapsealError('bad-input', `The ${flag} could be the column ${names}.`, `Say which with --${flag} COL.`);
  };

  const isMapped = Boolean(mapping.target?.length || mapping.halves);
  const assertions = isMapped ? [] : take(free().filter((name) => /^(__expected\d*|assert)$/.test(looseName(name))));
  // promptfoo's tables make every plain column a variable.
  const allAreVariables = assertions.length > 0 && !mapping.input?.length && !header.find('vars');

  const roles: Plan['roles'] = {};
  for (const role of ROLES) {
    const named = mapping[role as keyof Mapping];
    if (typeof named === 'string') roles[role] = find(named);
    else if (mapping.halves && ['id', 'pair', 'wrong'].includes(role)) continue;
    else if (!allAreVariables || !['cell', 'source', 'seed'].includes(role)) {
      const names = role === 'why' && header.find('assert') ? ['why', 'description'] : ROLE_NAMES[role];
      const found = names.map(findFree).find((columns) => columns.length > 0);
      if (found) roles[role] = take(found);
    }
  }

  const targets: Plan['targets'] = (mapping.target ?? []).map((given, _, all) => {
    const { field, column } = splitTarget(given, header);
    const name = field ?? (all.length > 1 || form.length > 1 ? column : undefined);
    const onForm = form.find((each) => looseName(each.name) === looseName(name ?? ''))?.name;
    return { field: onForm ?? field ?? (all.length > 1 ? column : undefined), columns: find(column) };
  });
  if (!isMapped && assertions.length === 0) {
    const isDeclared = form.length > 1 || form[0]?.name !== 'answer';
    const fields = isDeclared && findFree('target').length === 0 ? form.filter(({ name }) => findFree(name)[0]) : [];
    targets.push(...fields.map(({ name }) => ({ field: name, columns: take(findFree(name)) })));
    if (fields.length === 0) targets.push(...guess(TARGET_NAMES, 'target').map((columns) => ({ columns })));
  }

  let input = (mapping.input ?? []).map(find);
  let choices: string | undefined;
  if (allAreVariables) input = take(free().filter((name) => !name.startsWith('__'))).map((name) => [name]);
  else if (input.length === 0 && !mapping.halves) {
    input = guess(INPUT_NAMES, 'input');
    if (input.length > 0) {
      input.unshift(...CONTEXT_NAMES.map((name) => take(findFree(name))).filter((found) => found.length > 0));
      [choices] = take(findFree('choices'));
    }
  }

  const described = take(free().filter((name) => /^__metadata:/i.test(name)));
  const kept = [...(mapping.metadata ?? []).flatMap(find), ...described];
  const inputIsObject = allAreVariables || input.length > 1;
  return { input, inputIsObject, choices, targets, assertions, roles, kept, unused: free() };
}
