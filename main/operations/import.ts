import { z } from 'zod';
import type { Work } from '../base/work.ts';
import { Draft } from '../traps/draft.ts';
import { formToReadBy, importFile } from '../traps/import/index.ts';
import { mappingSchema } from '../traps/import/mapping.ts';
import { previewFile } from '../traps/import/preview.ts';
import { FORMATS } from '../traps/import/rows/row.ts';
import type { Settings } from '../traps/settings.ts';
import { name, operation, path } from './operation.ts';

const request = mappingSchema.extend({
  file: path,
  set: name,
  /** A file, or the form itself in brackets. */
  form: z.string().min(1).optional(),
  format: z.enum(FORMATS).optional(),
  encoding: z.string().optional(),
  sheet: z.string().optional(),
});

const formFrom = async (given: string | undefined, work: Work) =>
  given === undefined ? undefined : (await import('../traps/import/form-file.ts')).loadForm(given, work);

/** How the first rows of a file would be read. It changes nothing, and tells a fault beside the columns. */
export const previewImport = operation(request.extend({ set: z.string() }), async (input, context) => {
  const draft = Draft.find(context.vault, input.set.trim());
  return previewFile(input, async () => formToReadBy(draft, input, await formFrom(input.form, context)), context);
});

/** Adds a file's items to a draft, which is made if there is none of that name. */
export const importItems = operation(
  request.extend({
    replace: z.boolean().optional(),
    title: z.string().optional(),
    brief: z.string().optional(),
    threshold: z.number().min(0).max(1).optional(),
  }),
  async ({ title, brief, threshold, ...input }, context) => {
    const form = await formFrom(input.form, context);
    const stated = Object.entries({ title, brief, threshold, form }).filter(([, value]) => value !== undefined);
    return importFile(context.vault, input, Object.fromEntries(stated) as Partial<Settings>, context);
  },
);
