import { sha256 } from '../../base/bytes.ts';
import { TrapsealError } from '../../base/errors.ts';
import type { Work } from '../../base/work.ts';
import type { KeptSet } from '../../custody/kept-set.ts';
import { sealText } from '../../custody/set-keys.ts';
import { type LoggedPlan, registeredBatch } from '../../custody/study-log.ts';
import { storeFile } from '../../custody/vault-files.ts';
import { checkAdmission, enterSubmission } from '../../runs/permission.ts';
import type { Submission } from '../../runs/submission-format.ts';
import { textOfVersion } from '../study.ts';
import { checkCoherence } from './coherence.ts';
import { checkFit, checkLateAmendment } from './fit.ts';
import { freeze, type PlanDraft } from './freeze.ts';
import type { Outlook } from './outlook.ts';
import { blocks, type Plan, type Problem } from './schema.ts';
import { type Finding, PlanText, signedPlan } from './text.ts';

export interface Examined {
  findings: Finding[];
  outlook?: Outlook;
  /** Present when nothing blocks a signature. */
  frozen?: { plan: Plan; text: string; submissions: Submission[] };
}

const isBlocked = (problems: Problem[]) => problems.some(({ level }) => level === 'blocks');

async function checkStanding(kept: KeptSet, plan: Plan, text: string, amending: boolean): Promise<Problem[]> {
  const log = kept.ledger.plans.get(plan.name);
  if (!amending)
    return log ? [blocks(['name'], `A plan "${plan.name}" is signed already. Amend it, or choose another name.`)] : [];
  if (!log) return [blocks(['name'], `No plan "${plan.name}" is signed, and an amendment cannot change the name.`)];
  if (sha256(text) === log.version) return [blocks([], 'Nothing has been changed yet.')];
  const version = registeredBatch(log.batches)?.started.version;
  return version ? checkLateAmendment(plan, signedPlan(await textOfVersion(await kept.keys(), log, version))) : [];
}

/** All that would block a plan's signature or weaken its study, each with its line. */
export async function examinePlan(kept: KeptSet, draft: PlanDraft, amending: boolean, work: Work): Promise<Examined> {
  const typed = new PlanText(draft.text);
  const { plan: unfrozen, findings } = typed.read();
  if (!unfrozen) return { findings };
  const { text, submissions, problems } = await freeze(kept, draft, unfrozen, work);
  const plan = signedPlan(text);
  const coherence = checkCoherence(plan);
  problems.push(...coherence, ...(await checkStanding(kept, plan, text, amending)));
  if (isBlocked(coherence)) return { findings: typed.locate(problems) };
  const { ledger } = kept;
  const fit = checkFit(plan, { set: await kept.open(work), ledger, seq: ledger.entries.length });
  problems.push(...fit.problems);
  const frozen = isBlocked(problems) ? undefined : { plan, text, submissions };
  return { findings: typed.locate(problems), outlook: fit.outlook, frozen };
}

/** Takes designs into the vault and the ledger. It spends no budget. */
export async function enterDesigns(kept: KeptSet, submissions: Submission[], admit: boolean): Promise<void> {
  for (const submission of submissions) checkAdmission(kept, submission, { admit, baseline: true });
  for (const submission of submissions)
    await storeFile(kept.vault, submission, () => enterSubmission(kept, submission));
}

/** Signs a plan into the ledger or, with a reason, an amendment of it. */
export async function signIntoLedger(
  kept: KeptSet,
  draft: PlanDraft,
  { admit, reason }: { admit: boolean; reason?: string },
  work: Work,
): Promise<{ log: LoggedPlan; findings: Finding[] }> {
  const { frozen, findings } = await examinePlan(kept, draft, reason !== undefined, work);
  if (!frozen) {
    const lines = findings
      .filter(({ level }) => level === 'blocks')
      .map(({ line, message }) => `Line ${line}: ${message}`);
    throw new TrapsealError('check-failed', ['The plan cannot be signed yet.', ...lines].join('\n'));
  }
  await enterDesigns(kept, frozen.submissions, admit);
  const entry = {
    plan: frozen.plan.name,
    version: sha256(frozen.text),
    text: await sealText(kept.manifest, frozen.text),
  };
  if (reason === undefined) kept.append({ type: 'plan', ...entry });
  else kept.append({ type: 'amendment', ...entry, reason: await sealText(kept.manifest, reason) });
  return { log: kept.ledger.plans.get(entry.plan) as LoggedPlan, findings };
}
