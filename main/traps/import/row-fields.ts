import { isRecord, type Json, tryJson } from '../../base/json.ts';
import { assertionTarget } from './assertions.ts';
import { JSON_SUFFIX, type Plan } from './mapping.ts';
import { badLine, mention, type Row } from './rows/row.ts';

export type Fields = Record<string, Json | undefined>;

export const isEmpty = (value: Json | undefined) =>
  value === undefined || (typeof value === 'string' && !/\S/.test(value));
export const holdsJson = (row: Row, column: string) => !row.header.typed && column.endsWith(JSON_SUFFIX);

export function cell(row: Row, columns: string[]): Json | undefined {
  for (const column of columns) {
    const value = row.get(column);
    if (value === undefined) continue;
    if (!holdsJson(row, column)) return value;
    const parsed = tryJson(String(value));
    if (parsed === undefined) throw badLine(row.line, `has a cell under ${mention(column)} that is not valid JSON`);
    return parsed;
  }
  return undefined;
}

/** Inspect's choices: a list, or text split at commas. Where the target is a letter, the design is shown the letters. */
export function choicesOf(given: Json, target: Json | undefined): Json {
  const split = (text: string) => text.split(text.includes(',') ? ',' : /\s+/).map((choice) => choice.trim());
  const parsed = typeof given === 'string' && given.startsWith('[') ? (tryJson(given) ?? given) : given;
  const choices = typeof parsed === 'string' ? split(parsed.trim()) : parsed;
  if (!Array.isArray(choices) || choices.length > 26) return choices;
  const lettered = Object.fromEntries(choices.map((choice, at) => [String.fromCharCode(65 + at), choice]));
  const isLetter = (each: Json | undefined) => typeof each === 'string' && Object.hasOwn(lettered, each.trim());
  return [target].flat().every(isLetter) ? lettered : choices;
}

export function inputOf(row: Row, plan: Plan, extra: Fields = {}): Json | undefined {
  if (!plan.inputIsObject && plan.input.length + Object.keys(extra).length === 1) {
    return Object.values(extra)[0] ?? cell(row, plan.input[0] ?? []);
  }
  const parts = plan.input.flatMap((columns) => (columns[0] ? [[columns[0], cell(row, columns)] as const] : []));
  const all = [...parts, ...Object.entries(extra)];
  if (all.every(([, value]) => isEmpty(value))) return undefined;
  return Object.fromEntries(all.map(([name, value]) => [name, value ?? '']));
}

export function targetOf(row: Row, plan: Plan, input: Json | undefined): Json | undefined {
  if (plan.assertions.length > 0) return assertionTarget(row, plan.assertions, plan.unused, input);
  const [only] = plan.targets;
  if (only && only.field === undefined) return cell(row, only.columns);
  const given = plan.targets.map(({ field, columns }) => [field, cell(row, columns)] as const);
  const filled = given.filter(([, value]) => !isEmpty(value));
  return filled.length > 0 ? Object.fromEntries(filled) : undefined;
}

export function roleFields(row: Row, plan: Plan): Fields {
  const fields: Fields = {};
  for (const [role, columns] of Object.entries(plan.roles)) {
    const value = cell(row, columns);
    const isPlainText = !row.header.typed && typeof value === 'string' && value === row.get(columns[0] ?? '');
    if (value === undefined || (isEmpty(value) && (isPlainText || !['why', 'cell', 'source'].includes(role)))) continue;
    fields[role] = isPlainText && ['id', 'family', 'pair'].includes(role) ? value.trim() : value;
  }
  if (typeof fields.defer === 'string') fields.defer = fields.defer.trim().toLowerCase();
  if (fields.metadata !== undefined && !isRecord(fields.metadata)) {
    const parsed = typeof fields.metadata === 'string' ? tryJson(fields.metadata) : undefined;
    fields.metadata = isRecord(parsed) ? parsed : { metadata: fields.metadata };
  }
  for (const name of plan.kept) {
    const value = cell(row, [name]);
    if (value !== undefined) fields.metadata = { ...fields.metadata, [name.replace(/^__metadata:/i, '')]: value };
  }
  return fields;
}
