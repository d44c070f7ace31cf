import { type Failure, TrapsealError, toFailure } from '../base/errors.ts';
import { firstCommitHolding } from '../base/git.ts';
import { count } from '../base/text.ts';
import { breathe, type Work } from '../base/work.ts';
import { backupFormat } from '../custody/backup.ts';
import { narrow, type Signed } from '../custody/envelope.ts';
import { hashSchema } from '../custody/fields.ts';
import { identityFormat } from '../custody/identity-file.ts';
import type { Ledger } from '../custody/ledger.ts';
import { assertByKeeper, assertOfSet, manifestFormat, type SetStatement, shortHash } from '../custody/manifest.ts';
import type { Person, Recognise } from '../custody/person.ts';
import { checkShareOfSet, shareFormat } from '../custody/shares.ts';
import { checkBlobs, readAnyFile, type SignedFile } from '../custody/signed-file.ts';
import { type Scorecard, scorecardFormat } from '../runs/scorecard.ts';
import { submissionFormat } from '../runs/submission-format.ts';
import { barNoticeFormat, checkBarNotice } from '../study/baselines/bar-notice.ts';
import { type FileDescription, looseEntry } from './describe.ts';
import { type RecordFile, recordedHistory, recordFormat, setInRecord } from './record.ts';
import { readReveal, revealFormat } from './reveal.ts';
import { checkOtherRecord, checkOtherScorecards, checkScorecard } from './witness.ts';

export interface FileVerdict extends Partial<Pick<FileDescription, 'kind' | 'signer' | 'firstCommit'>> {
  file: string;
  commit?: string;
  ok: boolean;
  /** What was found to hold, and what could not be checked from the files given. */
  proved: string[];
  unchecked: string[];
  /** It counts only if its set's keeper or a reviewer signed it, and that set was not given. */
  signerUnchecked?: boolean;
  failure?: Failure;
}

/** What the files say together, to hold each one against. */
interface Company {
  sets: Map<string, SetStatement>;
  /** The longest ledger of each set. */
  ledgers: Map<string, Ledger>;
  scorecards: Signed<Scorecard>[];
}

/** What is left to check of a file once all have been read. */
type InCompany = () => void;

/** A file of a set that was not given fails against any set that was. */
function setOf(commit: string, verdict: FileVerdict, { sets }: Company): SetStatement | undefined {
  const set = sets.get(commit) ?? sets.values().next().value;
  if (set) assertOfSet(commit, set, verdict.file);
  else if (verdict.kind === 'submission')
    verdict.unchecked.push('Its place in the set: give the set or its record too.');
  else {
    verdict.signerUnchecked = true;
    verdict.unchecked.push(
      'Whether the set names its signer, since anyone can sign such a file: give the set or its record too.',
    );
  }
  return set;
}

/** The ledger to hold a keeper's statement against, once it proves to be the keeper's. */
function ledgerOf(statement: { commit: string; signer: Person }, verdict: FileVerdict, company: Company) {
  const set = setOf(statement.commit, verdict, company);
  if (!set) return undefined;
  assertByKeeper(statement, set, verdict.file);
  verdict.proved.push("Its signer is the set's keeper.");
  const ledger = company.ledgers.get(set.hash);
  if (!ledger) verdict.unchecked.push('Its place in the ledger: give the record too.');
  return ledger;
}

async function checkRecord(record: RecordFile, verdict: FileVerdict, { sets, ledgers }: Company): Promise<InCompany> {
  const set = await setInRecord(record);
  await checkBlobs(set);
  sets.set(set.hash, set);
  const { ledger, fault } = await recordedHistory(record, set);
  if (fault) throw fault;
  const { length } = ledger.entries;
  if (length > (ledgers.get(set.hash)?.entries.length ?? 0)) ledgers.set(set.hash, ledger);
  verdict.proved.push(`Its ledger of ${count(length, 'entry', 'entries')} is unbroken and the keeper's.`);
  verdict.unchecked.push('Its items and transcripts are sealed, and are checked on unsealing.');
  return () => checkOtherRecord(ledgers.get(set.hash) ?? ledger, record);
}

async function checkAlone(file: SignedFile, verdict: FileVerdict, company: Company): Promise<InCompany | undefined> {
  const { name } = file;
  const proves = (fact: string) => void verdict.proved.push(fact);
  switch (file.statement.kind) {
    case 'identity':
      return void narrow(file, identityFormat, name);
    case 'backup':
      return void narrow(file, backupFormat, name);
    case 'manifest':
      return void company.sets.set(file.hash, narrow(file, manifestFormat, name));
    case 'record':
      return checkRecord(narrow(file, recordFormat, name), verdict, company);
    case 'reveal': {
      const { set, items } = await readReveal(narrow(file, revealFormat, name));
      company.sets.set(set.hash, set);
      return proves(`Its ${count(items.length, 'item')} are the whole family, exactly as sealed.`);
    }
    case 'submission': {
      const { commit } = narrow(file, submissionFormat, name).statement;
      return () => {
        if (setOf(commit, verdict, company)) proves("It signs the set's commit hash, so it was made after the seal.");
      };
    }
    case 'share': {
      const share = narrow(file, shareFormat, name).statement;
      return () => {
        const set = setOf(share.commit, verdict, company);
        if (!set) return;
        checkShareOfSet(share, set);
        proves("Its signer is one of the set's reviewers.");
      };
    }
    case 'bar': {
      const notice = narrow(file, barNoticeFormat, name).statement;
      return () => {
        const ledger = ledgerOf(notice, verdict, company);
        if (!ledger) return;
        checkBarNotice(ledger, notice, name);
        proves("The ledger holds this bar, and the baselines' runs with the same counts.");
      };
    }
    case 'scorecard': {
      const card = narrow(file, scorecardFormat, name);
      company.scorecards.push(card);
      return () => {
        const ledger = ledgerOf(card.statement, verdict, company);
        if (!ledger) return checkOtherScorecards(card, company.scorecards, name);
        checkScorecard(ledger, card.statement, name);
        proves('The ledger holds its run, with the same counts, and all that came before it.');
      };
    }
    case 'ledger-entry':
      throw looseEntry(name);
  }
}

function identify({ name, hash, statement: { kind, signer, commit } }: SignedFile, recognise: Recognise) {
  const ofSet = kind !== 'identity' && kind !== 'backup';
  return {
    kind: kind === 'manifest' ? 'set' : kind === 'ledger-entry' ? undefined : kind,
    commit: kind === 'manifest' ? hash : ofSet ? hashSchema.safeParse(commit).data : undefined,
    signer: recognise(signer),
    firstCommit: firstCommitHolding(name),
  } satisfies Partial<FileVerdict>;
}

function checkPin(verdict: FileVerdict, pinned: string): void {
  if (verdict.commit?.startsWith(pinned)) return void verdict.proved.push('Its commit hash is the one that you gave.');
  const found = verdict.commit ? `belongs to the set ${verdict.commit}` : 'belongs to no set';
  throw new TrapsealError('wrong-set', `${verdict.file} ${found}, not to ${shortHash(pinned)}….`);
}

/** Checks each file alone, and then against the others. A file's first failure ends its checks. */
export async function verifyFiles(paths: string[], pinned: string | undefined, recognise: Recognise, work: Work) {
  const company: Company = { sets: new Map(), ledgers: new Map(), scorecards: [] };
  const verdicts = paths.map((file): FileVerdict => ({ file, ok: true, proved: [], unchecked: [] }));
  const pending = new Map<FileVerdict, InCompany>();
  const attempt = async (verdict: FileVerdict, check: () => void | Promise<void>) => {
    try {
      if (verdict.ok) await check();
    } catch (error) {
      Object.assign(verdict, { ok: false, failure: toFailure(error) });
    }
  };
  for (const [done, verdict] of verdicts.entries()) {
    await breathe(work, { step: 'Verifying', done, total: verdicts.length });
    await attempt(verdict, async () => {
      const file = await readAnyFile(verdict.file);
      await checkBlobs(file);
      Object.assign(verdict, identify(file, recognise));
      verdict.proved.push('The signature holds, and the content is what was signed.');
      const inCompany = await checkAlone(file, verdict, company);
      if (pinned) checkPin(verdict, pinned);
      if (inCompany) pending.set(verdict, inCompany);
    });
  }
  for (const [verdict, inCompany] of pending) await attempt(verdict, inCompany);
  return { ok: verdicts.every(({ ok }) => ok), files: verdicts };
}
