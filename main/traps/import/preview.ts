import { type Failure, toFailure } from '../../base/errors.ts';
import type { Json } from '../../base/json.ts';
import type { Work } from '../../base/work.ts';
import { type Form, TEXT_FORM } from '../form.ts';
import type { Item } from '../item.ts';
import { describeHandling } from '../kinds.ts';
import { partsOf } from '../parts.ts';
import type { ImportRequest } from './intake.ts';
import { expectedColumns, type Plan, type Role } from './mapping.ts';
import { ItemMaker } from './row-items.ts';
import { readRows } from './rows/index.ts';
import type { About, Row } from './rows/row.ts';

const MOST = { rows: 200, items: 8, columns: 200, values: 3, parts: 8, characters: 160 };

/** What a column is read as. `usual` is any other meaning that its name has, such as Inspect's choices. */
export type ColumnUse = Role | 'input' | 'target' | 'usual' | 'unused';

const short = (value: Json): string => {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return text.length > MOST.characters ? `${text.slice(0, MOST.characters)}…` : text;
};

function meaningOf(name: string, plan: Plan): { use: ColumnUse; field?: string } {
  const target = plan.targets.find(({ columns }) => columns.includes(name));
  if (target) return { use: 'target', field: target.field };
  if (plan.input.flat().includes(name)) return { use: 'input' };
  const [role] = Object.entries(plan.roles).find(([, columns]) => columns.includes(name)) ?? [];
  if (role || plan.kept.includes(name)) return { use: (role as Role | undefined) ?? 'metadata' };
  return { use: name === plan.choices || plan.assertions.includes(name) ? 'usual' : 'unused' };
}

const outline = (item: Item, line: number) => ({
  line,
  family: item.family,
  parts: [...partsOf(item.input)].slice(0, MOST.parts).map(([name, part]) => ({ name, text: short(part) })),
  handling: short(describeHandling(item)),
  paired: item.pair !== undefined,
  control: Boolean(item.control),
  practice: Boolean(item.practice),
});

export async function previewFile(request: ImportRequest, loadForm: () => Promise<Form>, work: Work) {
  const about: About = { notes: [] };
  let failure: Failure | undefined;
  const noting = (error: unknown) => {
    const met = toFailure(error);
    if (met.code === 'cancelled' || met.code === 'internal') throw error;
    failure ??= met;
  };

  const rows: Row[] = [];
  let form = TEXT_FORM;
  try {
    form = await loadForm();
    const options = { ...request, expected: expectedColumns(request, form) };
    for await (const batch of readRows(request.file, options, work, about)) {
      if (rows.push(...batch.slice(0, MOST.rows - rows.length)) === MOST.rows) break;
    }
  } catch (error) {
    noting(error);
  }

  const maker = new ItemMaker(request, form, about);
  const columns = new Map<string, { name: string; values: string[]; use: ColumnUse; field?: string }>();
  const items: ReturnType<typeof outline>[] = [];
  for (const row of rows) {
    let plan: Plan | undefined;
    let isTask = false;
    try {
      plan = maker.planFor(row.header);
      const made = maker.itemsOf(row);
      isTask = made[0]?.kind === 'task';
      if (items.length < MOST.items) items.push(...made.map((item) => outline(item, row.line)));
    } catch (error) {
      noting(error);
    }
    for (const [at, name] of row.header.names.entries()) {
      if (!name || (!columns.has(name) && columns.size >= MOST.columns)) continue;
      const column = columns.get(name) ?? { name, values: [], use: 'unused' };
      columns.set(name, column);
      if (plan && column.use === 'unused') Object.assign(column, meaningOf(name, plan));
      if (isTask && column.use === 'unused') column.use = 'usual';
      const value = row.values[at] ?? undefined;
      const text = value !== undefined && column.values.length < MOST.values && short(value);
      if (text && !column.values.includes(text)) column.values.push(text);
    }
  }
  const { format, sheets = [], sheet, notes } = about;
  const isSetFile = about.listKey === 'items';
  const fields = form.map(({ name }) => name);
  return {
    format,
    sheets,
    sheet,
    isSetFile,
    notes,
    fields,
    columns: [...columns.values()],
    items,
    failure: failure as Failure | undefined,
  };
}
