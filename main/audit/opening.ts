import { join } from 'node:path';
import { linesWithEnds } from '../base/bytes.ts';
import { TrapsealError } from '../base/errors.ts';
import { writeDurably } from '../base/output.ts';
import { withScratch } from '../base/scratch.ts';
import type { Work } from '../base/work.ts';
import { narrow } from '../custody/envelope.ts';
import type { Ledger } from '../custody/ledger.ts';
import { assertOfSet, type SetFile } from '../custody/manifest.ts';
import { OpenSet } from '../custody/open-set.ts';
import type { Part } from '../custody/parts.ts';
import { type Person, samePerson } from '../custody/person.ts';
import { openText, type SetKeys } from '../custody/set-keys.ts';
import { drain, readAnyFile, wholeFile } from '../custody/signed-file.ts';
import { submittedFiles } from '../runs/submission.ts';
import { type Submission, submissionFormat } from '../runs/submission-format.ts';
import { Study } from '../study/study.ts';
import type { History } from './record.ts';
import { RescoredRun } from './transcripts.ts';

/** How a set came to be opened. */
export interface Ceremony {
  opener: Person;
  opened: string;
  /** The opener's reason, if it was before the opening date. */
  early?: string;
  shares: { holder: Person; released: string; early?: string }[];
}

/** A set that has been unsealed, with its runs judged again. What did not hold is noted, not thrown. */
export interface Opening {
  set: OpenSet;
  keys: SetKeys;
  ceremony: Ceremony;
  /** Absent where a set was opened without its record. */
  history?: History;
  runs: RescoredRun[];
  studies: Study[];
  errata: { item: number; reason: string; created: string }[];
  faults: { submissions: string[]; transcripts: string[]; studies: string[] };
}

export async function noting(faults: string[], check: () => unknown): Promise<void> {
  try {
    await check();
  } catch (error) {
    if (!(error instanceof TrapsealError)) throw error;
    faults.push(error.message);
  }
}

/** A submission lies in a record as a stream, so it is put in a file, still encrypted, for as long as it is used. */
export function withSubmission<T>(part: Part, name: string, use: (submission: Submission) => Promise<T>): Promise<T> {
  return withScratch(async (scratch) => {
    const path = join(scratch, 'submission');
    await writeDurably(path, part.content);
    return use(narrow(await readAnyFile(name, wholeFile(path)), submissionFormat, name));
  });
}

async function checkSubmission(part: Part, hash: string, ledger: Ledger, keys: SetKeys): Promise<void> {
  const entry = ledger.submissions.get(hash);
  if (!entry) return;
  const name = `the submission "${entry.design}"`;
  await withSubmission(part, name, async (submission) => {
    const { commit, signer, design, folderHash } = submission.statement;
    assertOfSet(commit, ledger.set, name);
    if (
      submission.hash !== hash ||
      !samePerson(signer, entry.designer) ||
      design !== entry.design ||
      folderHash !== entry.folderHash
    ) {
      throw new TrapsealError('not-as-committed', `The record's copy of ${name} is not what the ledger describes.`);
    }
    for await (const file of submittedFiles(submission, keys)) await drain(file.content);
  });
}

async function auditHistory(opening: Opening, history: History, work: Work): Promise<void> {
  const { set, keys, faults } = opening;
  const { ledger } = history;
  const seen = new Set<string>();
  const batches = new Map<string, Buffer[]>(ledger.batches.map(({ started }) => [started.run, []]));
  await noting(faults.transcripts, async () => {
    for await (const part of history.parts(keys)) {
      const [type, id = ''] = part.name.split('/');
      const run = ledger.runs.get(id);
      if (seen.has(part.name)) throw new TrapsealError('damaged', 'The record holds one part twice.');
      seen.add(part.name);
      if (type === 'submission') await noting(faults.submissions, () => checkSubmission(part, id, ledger, keys));
      if (type === 'transcript' && batches.has(id)) batches.set(id, await Array.fromAsync(part.content));
      if (type !== 'transcript' || !run) continue;
      await noting(faults.transcripts, async () => {
        const rescored = await RescoredRun.from(set, run, Buffer.concat(await Array.fromAsync(part.content)), work);
        opening.runs.push(rescored);
        rescored.checkAgainstLedger();
      });
    }
  });
  for (const [hash, { design }] of ledger.submissions) {
    if (!seen.has(`submission/${hash}`)) faults.submissions.push(`The record lacks the submission "${design}".`);
  }
  for (const [id, { started }] of ledger.runs) {
    if (!seen.has(`transcript/${id}`))
      faults.transcripts.push(`The record lacks the transcript of "${started.design}".`);
  }
  const transcriptLines = (run: string) => linesWithEnds(Buffer.concat(batches.get(run) ?? []));
  for (const plan of ledger.plans.values()) {
    await noting(faults.studies, async () => {
      opening.studies.push(await Study.load({ set, keys, ledger, transcriptLines }, plan, work));
    });
  }
  batches.clear();
  for (const { item, reason, created } of ledger.all('erratum')) {
    opening.errata.push({
      item,
      created,
      reason: await openText(keys, reason).catch(() => 'The reason cannot be read.'),
    });
  }
}

export async function openAndAudit(
  file: SetFile,
  keys: SetKeys,
  ceremony: Ceremony,
  history: History | undefined,
  work: Work,
): Promise<Opening> {
  const set = await OpenSet.open(file, keys, work);
  const opening: Opening = {
    set,
    keys,
    ceremony,
    history,
    runs: [],
    studies: [],
    errata: [],
    faults: { submissions: [], transcripts: [], studies: [] },
  };
  if (history) await auditHistory(opening, history, work);
  return opening;
}
