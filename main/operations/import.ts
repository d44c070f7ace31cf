import { z } from 'zod';
import { importFile } from '../traps/import/index.ts';
import { mappingSchema } from '../traps/import/mapping.ts';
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

/** Adds a file's items to a draft, which is made if there is none of that name. */
export const importItems = operation(
  request.extend({
    title: z.string().optional(),
    brief: z.string().optional(),
    threshold: z.number().min(0).max(1).optional(),
  }),
  async ({ title, brief, threshold, ...input }, context) => {
    const form = input.form && (await (await import('../traps/import/form-file.ts')).loadForm(input.form, context));
    const stated = Object.entries({ title, brief, threshold, form }).filter(([, value]) => value !== undefined);
    return importFile(context.vault, input, Object.fromEntries(stated) as Partial<Settings>, context);
  },
);
