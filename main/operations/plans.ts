import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { Documents } from '../../store/documents.ts';
import type { Vault } from '../../store/vault.ts';
import { outlookBlock } from '../audit/study/outlook.ts';
import { LIMITS } from '../base/limits.ts';
import { writeOutput } from '../base/output.ts';
import { KeptSet } from '../custody/kept-set.ts';
import { sealText } from '../custody/set-keys.ts';
import type { LoggedPlan } from '../custody/study-log.ts';
import { standingOfDesigner } from '../runs/permission.ts';
import { examinePlan, signIntoLedger } from '../study/plan/register.ts';
import { fromTemplate, TEMPLATES, type Template } from '../study/plan/templates.ts';
import { readPlanText } from '../study/plan/text.ts';
import { findPlan, textOfVersion } from '../study/study.ts';
import { name, operation, optionalDestination, path, publicOperation, setReference } from './operation.ts';

const NAMES = Object.keys(TEMPLATES) as Template[];

/** Paths in the text start at `folder`. */
const draft = { text: z.string().max(LIMITS.planBytes), folder: path.default('.') };
const reason = z.string().trim().min(1, 'Say why.').max(4000);

const windowDraft = z.object({ ...draft, amends: name.optional() });
const planDrafts = (vault: Vault) => new Documents<z.infer<typeof windowDraft>>(vault, 'plan drafts');

const withFile = async (text: string, { out, force }: { out?: string; force?: boolean }) => ({
  text,
  out: out && (await writeOutput({ out, force }, text)),
});

function lastEntry({ signed, version, changes }: LoggedPlan) {
  const change = changes.at(-1);
  const { type, seq, hash } = change ?? signed;
  return {
    plan: signed.plan,
    version,
    entry: { type, seq, hash },
    beforeFirstResult: change?.beforeFirstResult ?? true,
  };
}

export const planTemplates = publicOperation(z.object({}), () => ({
  templates: NAMES.map((template) => ({ name: template, about: TEMPLATES[template] })),
}));

const paths = z.array(path).default([]);

export const newPlan = operation(
  z.object({
    set: setReference,
    template: z.enum(NAMES),
    designs: paths,
    untaught: paths,
    taught: paths,
    ...optionalDestination,
  }),
  async (input, { vault }) => {
    const { manifest } = await KeptSet.find(vault, input.set);
    return withFile(fromTemplate(input.template, manifest, input), input);
  },
);

export const readPlanFile = publicOperation(z.object({ file: path }), async ({ file }, context) => ({
  text: await readPlanText(file, context),
  folder: dirname(resolve(file)),
}));

/** The text of a signed plan, as it now stands. */
export const planText = operation(
  z.object({ set: setReference, plan: name.optional(), ...optionalDestination }),
  async (input, { vault }) => {
    const kept = await KeptSet.find(vault, input.set);
    const log = findPlan(kept.ledger, input.plan);
    return { ...lastEntry(log), ...(await withFile(await textOfVersion(await kept.keys(), log, log.version), input)) };
  },
);

/** The live checks of a plan, or of an amendment. They change nothing. */
export const checkPlan = operation(
  z.object({ set: setReference, ...draft, amending: z.boolean().default(false) }),
  async (input, context) => {
    const kept = await KeptSet.find(context.vault, input.set);
    const { findings, outlook, frozen } = await examinePlan(kept, input, input.amending, context);
    const signers = (frozen?.submissions ?? []).map((submission) => standingOfDesigner(kept, submission));
    return {
      ok: frozen !== undefined,
      findings,
      outlook,
      /** Signers of the plan's designs whom signing it would admit. */
      strangers: signers
        .filter(({ roles, admitted }) => roles.length === 0 && !admitted)
        .map(({ designer }) => designer),
      blocks: outlook ? [outlookBlock(outlook)] : [],
    };
  },
);

/** With a reason, it signs an amendment of the plan of that name. */
export const signPlan = operation(
  z.object({ set: setReference, ...draft, admit: z.boolean().default(false), reason: reason.optional() }),
  async (input, context) => {
    const { log, findings } = await signIntoLedger(await KeptSet.find(context.vault, input.set), input, input, context);
    return { ...lastEntry(log), findings };
  },
);

export const noteDeviation = operation(
  z.object({ set: setReference, plan: name.optional(), reason }),
  async (input, { vault }) => {
    const kept = await KeptSet.find(vault, input.set);
    const { plan } = findPlan(kept.ledger, input.plan).signed;
    kept.append({ type: 'deviation', plan, reason: await sealText(kept.manifest, input.reason) });
    return lastEntry(findPlan(kept.ledger, plan));
  },
);

/** The plan that is being edited in the window, which is kept in the vault as it is typed. */
export const planDraft = operation(z.object({ set: setReference }), async ({ set }, { vault }) => ({
  draft: planDrafts(vault).get((await KeptSet.find(vault, set)).commit),
}));

/** Without a draft, it discards the one that is kept. */
export const savePlanDraft = operation(
  z.object({ set: setReference, draft: windowDraft.optional() }),
  async (input, { vault }) => {
    const { commit } = await KeptSet.find(vault, input.set);
    vault.write(() => (input.draft ? planDrafts(vault).put(commit, input.draft) : planDrafts(vault).delete(commit)));
    return {};
  },
);
