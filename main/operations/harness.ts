import { copyFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { bundledPath } from '../base/install.ts';
import { writeOutputFolder } from '../base/output.ts';
import { KeptSet } from '../custody/kept-set.ts';
import { exportInputs } from '../runs/harness/inputs.ts';
import { destination, name, operation, optionalDestination, path, publicOperation, setReference } from './operation.ts';
import { checkOptionalFile, handOutScorecard } from './scorecard-file.ts';

const optionalText = z.string().trim().min(1).optional();

/** Writes the sealed inputs for an outside harness. The ledger records a disclosure to whoever they are `for`. */
export const inputs = operation(z.object({ set: setReference, for: name, ...destination }), async (input, context) => {
  const kept = await KeptSet.find(context.vault, input.set);
  return { commit: kept.commit, for: input.for, ...(await exportInputs(kept, input.for, input, context)) };
});

/** Scores rows of id and answer, or a harness's log, as an external run. `read` says how the file was understood. */
export const score = operation(
  z.object({
    set: setReference,
    file: path,
    name,
    id: optionalText,
    answer: optionalText,
    only: optionalText,
    encoding: optionalText,
    sheet: optionalText,
    baseline: z.boolean().default(false),
    skipUnknown: z.boolean().default(false),
    ...optionalDestination,
  }),
  async (input, context) => {
    const kept = await KeptSet.find(context.vault, input.set);
    checkOptionalFile(input);
    const { run, read } = await (await import('../runs/harness/score.ts')).scoreAnswers(kept, input, context);
    return { ...(await handOutScorecard(kept, run, input)), read };
  },
);

/** Writes a folder of ready-made designs that call an HTTP endpoint. */
export const copyAdapters = publicOperation(z.object(destination), async (input) => {
  const source = bundledPath('fixtures', 'adapters');
  const files = readdirSync(source);
  const out = await writeOutputFolder(input, async (folder) => {
    for (const file of files) copyFileSync(join(source, file), join(folder, file));
  });
  return { out, files };
});
