import { z } from 'zod';
import { TrapsealError } from '../base/errors.ts';
import { count } from '../base/text.ts';
import { Draft } from '../traps/draft.ts';
import type { Change } from '../traps/editing/changes.ts';
import { revise, vetDecision } from '../traps/editing/edit.ts';
import * as reshape from '../traps/editing/reshape.ts';
import { formSchema } from '../traps/form.ts';
import { cellName, countCells, TEMPLATES } from '../traps/grid.ts';
import { familySchema } from '../traps/item.ts';
import { decisionsSchema, type Settings } from '../traps/settings.ts';
import { name, operation } from './operation.ts';

const listChange = z.object({ add: z.array(z.string().trim().min(1)).default([]), clear: z.boolean().optional() });

/** Whatever is left out stays as it is. Lists are added to, so that two writers do not take each other's entries away. */
const settingChanges = z.object({
  title: z.string().optional(),
  brief: z.string().optional(),
  threshold: z.number().min(0).max(1).optional(),
  secondAttempt: z.boolean().optional(),
  form: formSchema.optional(),
  /** Fields of the old form, each with its name in the new one, or `null` to take its conditions out of the targets. */
  fields: z.array(z.tuple([z.string(), z.string().nullable()])).default([]),
  template: z.enum(Object.keys(TEMPLATES) as (keyof typeof TEMPLATES)[]).optional(),
  addParts: z.array(name).max(100).default([]),
  removeParts: z.array(z.string()).default([]),
  families: z.array(familySchema).default([]),
  confounds: listChange.optional(),
  forbiddenWords: listChange.optional(),
});

function* changesTo(draft: Draft, held: Settings, given: z.infer<typeof settingChanges>): Generator<Change> {
  for (const setting of ['title', 'brief', 'threshold', 'secondAttempt'] as const) {
    if (given[setting] !== undefined) yield { setting, value: given[setting] };
  }
  for (const setting of ['confounds', 'forbiddenWords'] as const) {
    const { add = [], clear = false } = given[setting] ?? {};
    yield { setting, value: [...new Set([...(clear ? [] : held[setting]), ...add])] };
  }
  const families = new Map([...held.families, ...given.families].map((family) => [family.name, family]));
  yield { setting: 'families', value: [...families.values()] };
  if (given.removeParts.some((part) => !held.parts.includes(part))) {
    throw new TrapsealError('not-found', 'The grid has no such part.');
  }
  const kept = held.parts.filter((part) => !given.removeParts.includes(part));
  yield* reshape.setParts(held, [...kept, ...(given.template ? TEMPLATES[given.template] : []), ...given.addParts]);
  if (given.form) yield* reshape.changeForm(draft, held, given.form, new Map(given.fields));
}

const configure = (draft: Draft, given: z.infer<typeof settingChanges>) =>
  revise(draft, 'the change to the settings', (held) => changesTo(draft, held, given));

export const newDraft = operation(settingChanges.extend({ name }), (input, { vault }) => {
  vault.write(() => configure(new Draft(vault).create(input.name), input));
  return { name: input.name };
});

export const changeSettings = operation(settingChanges.extend({ draft: name }), (input, { vault }) => {
  configure(Draft.named(vault, input.draft), input);
  return { draft: input.draft };
});

const renaming = (what: string, plan: typeof reshape.renamePart) =>
  operation(z.object({ draft: name, from: z.string(), to: name }), ({ from, to, ...input }, { vault }) => {
    const draft = Draft.named(vault, input.draft);
    revise(draft, `the renaming of a ${what}`, (settings) => plan(draft, settings, from, to));
    return { from, to };
  });

export const renamePart = renaming('part', reshape.renamePart);
export const renameFamily = renaming('family', reshape.renameFamily);

export const decideCells = operation(
  z.object({ draft: name, cells: decisionsSchema }),
  ({ cells, ...input }, { vault }) => {
    const draft = Draft.named(vault, input.draft);
    const decided = new Map(cells.map((cell) => [cellName(cell), cell]));
    revise(draft, `the decision on ${count(decided.size, 'cell')}`, (settings) =>
      [...decided].map(([cell, { decision, reason }]) => {
        const value = decision === 'undecided' ? undefined : { decision, reason };
        vetDecision(settings, cell, value);
        return { cell, value };
      }),
    );
    return { decided: decided.size, grid: countCells(draft.record.settings) };
  },
);
