import { dirname } from 'node:path';
import { TrapsealError } from '../../base/errors.ts';
import { isRecord, type Json, tryJson } from '../../base/json.ts';
import { nameKey } from '../answer.ts';
import type { Form } from '../form.ts';
import { DEFAULT_FAMILY, type Item, itemSchema } from '../item.ts';
import { TASK_FIELD_SHAPES } from '../task.ts';
import { inlineTaskFiles } from '../task-files.ts';
import { explain, parseCoercing } from './coerce.ts';
import { JSON_SUFFIX, type Mapping, namedColumns, type Plan, planFor } from './mapping.ts';
import { cell, choicesOf, type Fields, holdsJson, inputOf, isEmpty, roleFields, targetOf } from './row-fields.ts';
import { type About, badLine, type Header, mention, note, type Row } from './rows/row.ts';

/** The id of an item, and the name of a pair in one row, that the file leaves to us. */
export const UNNAMED = '';

/** Turns rows into items, by the sealer's mapping and the usual column names. */
export class ItemMaker {
  /** Columns that no part of an item came from. */
  readonly unused = new Set<string>();
  /** Files and folders that tasks were filled from. */
  readonly paths = new Set<string>();
  readonly #mapping: Mapping & { file: string };
  readonly #form: Form;
  readonly #about: About;
  readonly #plans = new WeakMap<Header, Plan>();
  /** Named columns that no row has had yet. Objects need not all have the same keys. */
  #unseen: string[] | undefined;
  #firstHeader: Header | undefined;
  /** Each family's first spelling, by the name as it is compared. */
  readonly #spellings = new Map<string, string>();

  constructor(mapping: Mapping & { file: string }, form: Form, about: About) {
    this.#mapping = mapping;
    this.#form = form;
    this.#about = about;
  }

  /** A set file may hold unfinished items, which the checks will find, but no field that is not an item's. */
  get #inSetFile(): boolean {
    return this.#about.listKey === 'items' && namedColumns(this.#mapping).length === 0;
  }

  planFor(header: Header): Plan {
    let plan = this.#plans.get(header);
    if (plan) return plan;
    this.#firstHeader ??= header;
    this.#unseen = (this.#unseen ?? namedColumns(this.#mapping, header)).filter((name) => !header.find(name));
    if (!header.typed) this.finish();
    plan = planFor(header, this.#mapping, this.#form);
    this.#plans.set(header, plan);
    return plan;
  }

  /** One item, or the two halves of a pair. */
  itemsOf(row: Row): Item[] {
    const plan = this.planFor(row.header);
    const kind = plan.unused.includes('kind') ? row.get('kind') : undefined;
    if (kind === 'task') return [this.#task(row)];
    for (const name of plan.unused) {
      if ((name === 'kind' && kind === 'decision') || row.get(name) === undefined) continue;
      if (this.#inSetFile) throw this.#unknownField(row, name);
      if (this.unused.size < 100) this.unused.add(name);
    }
    const shared = roleFields(row, plan);
    if (kind === 'decision') shared.kind = kind;
    if (
      typeof shared.family === 'string' &&
      !row.header.typed &&
      !plan.roles.family?.some((name) => holdsJson(row, name))
    )
      shared.family = this.#respell(shared.family, row);
    const { halves } = this.#mapping;
    if (halves) {
      return halves.map(({ column, answer, target }, at) => {
        const text = cell(row, [column]);
        return this.#decision(row, plan, {
          ...shared,
          id: shared.id === undefined ? UNNAMED : `${shared.id}-${at === 0 ? 'base' : 'copy'}`,
          pair: shared.pair ?? shared.id ?? UNNAMED,
          // Both halves use one key, since the column's name would tell a design which half it has.
          input: isEmpty(text) ? undefined : inputOf(row, plan, { text }),
          target: target === undefined ? answer : cell(row, [target]),
        });
      });
    }
    let input = inputOf(row, plan);
    const target = targetOf(row, plan, input);
    if (!row.header.typed && typeof target === 'string' && /^[[{]/.test(target) && tryJson(target)) {
      note(
        this.#about,
        'Targets that look like JSON are read as text. For lists or conditions, name the column target_json.',
      );
    }
    const choices = plan.choices === undefined ? undefined : cell(row, [plan.choices]);
    if (choices !== undefined && input !== undefined) {
      const question = plan.inputIsObject && isRecord(input) ? input : { question: input };
      input = { ...question, choices: choicesOf(choices, target) };
    }
    return [this.#decision(row, plan, Object.assign(shared, { input, target }))];
  }

  /** In a table, "Tone" and "tone." are one family. Each more would be public, and give its few items' outcomes away. */
  #respell(family: string, { line }: Row): string {
    const key = nameKey(family);
    const first = this.#spellings.get(key) ?? family;
    this.#spellings.set(key, first);
    if (first !== family) note(this.#about, `Line ${line} spells an earlier family another way; it is counted there.`);
    return first;
  }

  #decision(row: Row, plan: Plan, fields: Fields): Item {
    if (!this.#inSetFile) {
      const isMapped = this.#mapping.halves !== undefined;
      if (isEmpty(fields.input)) throw this.#lacks(row, 'input', isMapped || plan.input.length > 0);
      if (isEmpty(fields.target) && fields.defer !== 'required') {
        throw this.#lacks(row, 'target', isMapped || plan.targets.length + plan.assertions.length > 0);
      }
    }
    if (fields.target === undefined) delete fields.target;
    return this.#conform(row, fields);
  }

  #lacks({ line, header }: Row, part: string, hasColumn: boolean): TrapsealError {
    const isFirst = header === this.#firstHeader;
    if (isFirst && hasColumn) this.finish();
    if (hasColumn || !isFirst) return badLine(line, `has no ${part}`, 'Fill it in, or remove the row.');
    const where = header.typed ? ` in line ${line}` : '';
    const hint = `${header.describe()} Name the right one with --${part} COL.`;
    return new TrapsealError('bad-input', `No column${where} has a usual name for the ${part}.`, hint);
  }

  #unknownField({ line }: Row, name: string): TrapsealError {
    const hint = 'Correct it, move it under "metadata", or pass --ignore with it. "trapseal schema" lists the fields.';
    return badLine(line, `starts an item with the unknown field ${mention(name)}`, hint);
  }

  #task(row: Row): Item {
    const given: Record<string, Json> = {};
    for (const name of row.header.names) {
      const value = this.#mapping.ignore?.includes(name) ? undefined : cell(row, [name]);
      if (value !== undefined) given[holdsJson(row, name) ? name.slice(0, -JSON_SUFFIX.length) : name] = value;
    }
    const { prompt, ...rest } = given;
    const task = prompt === undefined || 'input' in given ? given : { ...rest, input: prompt };
    const fields = inlineTaskFiles(task, dirname(this.#mapping.file), this.paths);
    const item = this.#conform(row, fields);
    const unknown = Object.keys(fields).find((name) => !(name in item));
    if (unknown !== undefined) throw this.#unknownField(row, unknown);
    return item;
  }

  #conform({ line }: Row, fields: Fields): Item {
    fields.id ??= UNNAMED;
    fields.family ??= this.#mapping.familyName ?? DEFAULT_FAMILY;
    const result = parseCoercing(itemSchema, fields);
    if (result.success) return result.data;
    const [issue] = result.error.issues;
    const hint = fields.kind === 'task' ? TASK_FIELD_SHAPES[String(issue?.path[0])] : undefined;
    const where = (issue?.path.length ?? 0) > 1 ? 'in which something' : 'that';
    throw badLine(line, `has a field "${String(issue?.path[0])}" ${where} ${explain(issue)}`, hint);
  }

  /** Refuses a named column that no row had. */
  finish(): void {
    for (const name of this.#unseen ?? []) this.#firstHeader?.require(name);
  }
}
