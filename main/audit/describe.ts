// What anyone may learn from a Trapseal file, with no vault.

import { TrapsealError } from '../base/errors.ts';
import { firstCommitHolding } from '../base/git.ts';
import { type Header, narrow } from '../custody/envelope.ts';
import type { Ledger, Run } from '../custody/ledger.ts';
import { manifestFormat, type SetStatement } from '../custody/manifest.ts';
import type { Recognise } from '../custody/person.ts';
import { checkBlobs, type SignedFile } from '../custody/signed-file.ts';
import type { Scorecard } from '../runs/scorecard.ts';
import type { Item } from '../traps/item.ts';
import { describeHandling } from '../traps/kinds.ts';
import { oracleTermsOf } from '../traps/oracle-terms.ts';

export const withHandling = (item: Item) => ({ ...item, handling: describeHandling(item) });

export function describeSet({ hash, statement }: SetStatement, recognise: Recognise) {
  const { kind, version, blobs, signer, keeper, reviewers, practice, submissionKey, ...facts } = statement;
  return {
    ...facts,
    commit: hash,
    practice: practice.map(withHandling),
    practiceOracles: oracleTermsOf(practice),
    sealer: recognise(signer),
    keeper: recognise(keeper.person),
    reviewers: reviewers.map(({ person }) => recognise(person)),
  };
}
export type SetDescription = ReturnType<typeof describeSet>;

export function describeRun({ started, submission, ended }: Run, recognise: Recognise) {
  const { type, seq, hash, created, repeats, ...terms } = started;
  const designer = submission && recognise(submission.designer);
  return { ...terms, started: created, plannedRepeats: repeats, designer, results: ended?.results };
}
export type RunDescription = ReturnType<typeof describeRun>;

export const describeRuns = (ledger: Ledger, recognise: Recognise): RunDescription[] =>
  [...ledger.runs.values()].map((run) => describeRun(run, recognise));

const withoutHeader = <S extends Pick<Header, 'kind' | 'version' | 'blobs' | 'signer'>>({
  version,
  blobs,
  signer,
  ...rest
}: S) => rest;

export const describeScorecard = (scorecard: Scorecard, recognise: Recognise) => ({
  ...withoutHeader(scorecard),
  signer: recognise(scorecard.signer),
  designer: scorecard.designer && recognise(scorecard.designer),
});
export type ScorecardDescription = ReturnType<typeof describeScorecard>;

export const looseEntry = (name: string): TrapsealError =>
  new TrapsealError('wrong-kind', `${name} is a ledger entry, which counts only inside a record.`);

/** Each kind's code is loaded only for a file of that kind, which keeps `show` quick. */
async function describeContent(file: SignedFile, recognise: Recognise) {
  const { name } = file;
  switch (file.statement.kind) {
    case 'identity':
      narrow(file, (await import('../custody/identity-file.ts')).identityFormat, name);
      return { kind: 'identity' as const };
    case 'backup':
      narrow(file, (await import('../custody/backup.ts')).backupFormat, name);
      return { kind: 'backup' as const };
    case 'manifest':
      return { kind: 'set' as const, ...describeSet(narrow(file, manifestFormat, name), recognise) };
    case 'submission': {
      const { submissionFormat } = await import('../runs/submission-format.ts');
      return { ...withoutHeader(narrow(file, submissionFormat, name).statement), submission: file.hash };
    }
    case 'scorecard': {
      const { statement } = narrow(file, (await import('../runs/scorecard.ts')).scorecardFormat, name);
      return describeScorecard(statement, recognise);
    }
    case 'bar': {
      const { barNoticeFormat } = await import('../study/baselines/bar-notice.ts');
      return withoutHeader(narrow(file, barNoticeFormat, name).statement);
    }
    case 'share': {
      const { commit, to, early } = narrow(file, (await import('../custody/shares.ts')).shareFormat, name).statement;
      return { kind: 'share' as const, commit, to: recognise(to), early };
    }
    case 'reveal': {
      const { readReveal, revealFormat } = await import('./reveal.ts');
      const reveal = narrow(file, revealFormat, name);
      const { set, items } = await readReveal(reveal);
      return { ...withoutHeader(reveal.statement), set: describeSet(set, recognise), items: items.map(withHandling) };
    }
    case 'record': {
      const { recordedHistory, recordFormat, setInRecord } = await import('./record.ts');
      const record = narrow(file, recordFormat, name);
      const set = await setInRecord(record);
      const { ledger, fault } = await recordedHistory(record, set);
      return {
        ...withoutHeader(record.statement),
        set: describeSet(set, recognise),
        runs: describeRuns(ledger, recognise),
        restores: ledger.all('restored').length,
        ledgerFault: fault?.message,
      };
    }
    case 'ledger-entry':
      throw looseEntry(name);
  }
}

export async function describeFile(file: SignedFile, recognise: Recognise) {
  await checkBlobs(file);
  const { signer, created } = file.statement;
  const content = await describeContent(file, recognise);
  return {
    ...content,
    file: file.name,
    created,
    signer: recognise(signer),
    firstCommit: firstCommitHolding(file.name),
  };
}
export type FileDescription = Awaited<ReturnType<typeof describeFile>>;
