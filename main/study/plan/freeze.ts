import { resolve } from 'node:path';
import { toFailure } from '../../base/errors.ts';
import type { Work } from '../../base/work.ts';
import { findPerson } from '../../custody/identity-file.ts';
import type { KeptSet } from '../../custody/kept-set.ts';
import { knownPeople } from '../../custody/known-people.ts';
import { assertOfSet } from '../../custody/manifest.ts';
import { fingerprint } from '../../custody/person.ts';
import { findFile, namesHash } from '../../custody/vault-files.ts';
import { type Submission, submissionFormat } from '../../runs/submission-format.ts';
import { blocks, type Place, type Plan, type Problem } from './schema.ts';
import { PlanText, readPlanText } from './text.ts';

const FINGERPRINT = /^([0-9a-f]{4}-){7}[0-9a-f]{4}$/;

/** A plan's text, and the folder at which its paths start. */
export interface PlanDraft {
  text: string;
  folder: string;
}

export async function submissionFor(kept: KeptSet, reference: string): Promise<Submission> {
  const submission = await findFile(kept.vault, submissionFormat, reference);
  assertOfSet(submission.statement.commit, kept.file, `The design "${submission.statement.design}"`);
  return submission;
}

/** Rewrites a plan so that it stands alone: designs by hash, designers by fingerprint, and texts in full. */
export async function freeze(kept: KeptSet, { text, folder }: PlanDraft, plan: Plan, work: Work) {
  const frozen = new PlanText(text);
  const submissions = new Map<string, Submission>();
  const problems: Problem[] = [];
  async function settle(at: Place, find: () => Promise<string | string[]>, key?: string) {
    try {
      frozen.replace(at, await find(), key);
    } catch (error) {
      work.signal.throwIfAborted();
      problems.push(blocks(at, toFailure(error).message));
    }
  }
  async function hashOf(design: string) {
    const submission = await submissionFor(kept, namesHash(design) ? design : resolve(folder, design));
    submissions.set(submission.hash, submission);
    return submission.hash;
  }
  async function keyOf(designer: string) {
    if (FINGERPRINT.test(designer)) return designer;
    const reference = designer.endsWith('.trapid') ? resolve(folder, designer) : designer;
    return fingerprint(await findPerson(reference, knownPeople(kept.vault.db).others));
  }

  const { design: shared } = plan;
  if (shared) await settle(['design'], () => hashOf(shared));
  for (const [at, { design, file, instructions, designers }] of plan.arms.entries()) {
    if (design) await settle(['arms', at, 'design'], () => hashOf(design));
    if (designers) await settle(['arms', at, 'designers'], () => Promise.all(designers.map(keyOf)));
    if (file && instructions === undefined) {
      await settle(['arms', at, 'file'], () => readPlanText(resolve(folder, file), work), 'instructions');
    }
  }
  return { text: frozen.toString(), submissions: [...submissions.values()], problems };
}
