import { extname } from 'node:path';
import { z } from 'zod';
import { auditOf } from '../audit/unseal.ts';
import { TrapsealError } from '../base/errors.ts';
import { checkFileDestination, writeOutput } from '../base/output.ts';
import { paced } from '../base/work.ts';
import { EXPORT_FORMATS, type ExportFormat, exportChunks } from '../traps/import/export.ts';
import { settingsSchema } from '../traps/settings.ts';
import { destination, operation, setReference } from './operation.ts';

function formatOf(out: string): ExportFormat {
  const format = EXPORT_FORMATS.find((each) => extname(out).toLowerCase() === `.${each}`);
  if (format) return format;
  throw new TrapsealError('usage', `The name ${out} does not tell a format.`, 'End it in .csv, .jsonl or .json.');
}

/** Writes the items of a set that this vault has unsealed, in plain text. A set file has the practice items too. */
export const exportItems = operation(
  z.object({ set: setReference, format: z.enum(EXPORT_FORMATS).optional(), ...destination }),
  async (input, context) => {
    const format = input.format ?? formatOf(input.out);
    checkFileDestination(input);
    const { set, errata } = await auditOf(context.vault, input.set, context);
    const practice = format === 'json' ? set.manifest.practice : [];
    function* items() {
      for (let index = 0; index < set.size; index++) yield set.item(index);
      yield* practice;
    }
    const chunks = exportChunks(format, items, settingsSchema.parse({ ...set.manifest, ...set.notes }));
    const out = await writeOutput(input, paced(chunks, 'Writing', context), 0o600);
    return { out, format, items: set.size + practice.length, withdrawn: errata.length };
  },
);
