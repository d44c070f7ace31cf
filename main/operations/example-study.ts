import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { bundledPath } from '../base/install.ts';
import { withScratch } from '../base/scratch.ts';
import { readFileAs } from '../custody/signed-file.ts';
import { storeFile } from '../custody/vault-files.ts';
import { submissionFormat } from '../runs/submission-format.ts';
import { Draft } from '../traps/draft.ts';
import { submit } from './design.ts';
import { importItems } from './import.ts';
import { operation } from './operation.ts';
import { planDraft, savePlanDraft } from './plans.ts';
import { seal } from './seal.ts';
import { listPlans } from './studies.ts';

const DRAFT = 'example study';
const example = (name: string) => bundledPath('fixtures', 'example', 'study', name);

/** Seals the example study's set in this vault, and leaves its plan in the editor, to be read and signed. */
export const setUpExampleStudy = operation(z.object({}), (_, context) =>
  withScratch(async (scratch) => {
    const [set, out] = [join(scratch, 'requests.trapset'), join(scratch, 'clerk.trapsub')];
    if (!Draft.find(context.vault, DRAFT))
      await importItems.call({ file: example('requests.yaml'), set: DRAFT }, context);
    const { commit } = await seal.call({ draft: DRAFT, out: set }, context);
    const [{ draft }, { plans }] = await Promise.all([
      planDraft.call({ set }, context),
      listPlans.call({ set }, context),
    ]);
    if (draft || plans.length > 0) return { commit, unsigned: false };
    const launch = { command: ['node', 'clerk.mjs'], asks: { stream: true } };
    const { submission } = await submit.call({ set, folder: example('clerk'), name: 'clerk', ...launch, out }, context);
    await storeFile(context.vault, await readFileAs(out, submissionFormat));
    const text = readFileSync(example('plan.yaml'), 'utf8').replace('clerk.trapsub', submission);
    await savePlanDraft.call({ set, draft: { text } }, context);
    return { commit, unsigned: true };
  }),
);
