import { type Failure, TrapsealError, toFailure } from '../base/errors.ts';
import { count } from '../base/text.ts';
import { breathe, type Work } from '../base/work.ts';
import { narrow } from '../custody/envelope.ts';
import type { Ledger } from '../custody/ledger.ts';
import { assertByKeeper, assertOfSet, manifestFormat, type SetStatement, shortHash } from '../custody/manifest.ts';
import type { Recognise } from '../custody/person.ts';
import { checkShareOfSet, shareFormat } from '../custody/shares.ts';
import { checkBlobs, readAnyFile, type SignedFile } from '../custody/signed-file.ts';
import { type Scorecard, scorecardFormat } from '../runs/scorecard.ts';
import { submissionFormat } from '../runs/submission-format.ts';
import { barNoticeFormat, checkBarNotice } from '../study/baselines/bar-notice.ts';
import { describeFile, type FileDescription } from './describe.ts';
import { recordedHistory, recordFormat, setInRecord } from './record.ts';
import { readReveal, revealFormat } from './reveal.ts';
import { checkOtherRecord, checkScorecard } from './witness.ts';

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
  scorecards: Scorecard[];
}

async function checkAlone(file: SignedFile, verdict: FileVerdict, company: Company): Promise<void> {
  const { name, statement } = file;
  verdict.proved.push('The signature holds, and the content is what was signed.');
  if (statement.kind === 'manifest') company.sets.set(file.hash, narrow(file, manifestFormat, name));
  if (statement.kind === 'scorecard') company.scorecards.push(narrow(file, scorecardFormat, name).statement);
  if (statement.kind === 'reveal') {
    const { set, items } = await readReveal(narrow(file, revealFormat, name));
    company.sets.set(set.hash, set);
    verdict.proved.push(`Its ${count(items.length, 'item')} are the whole family, exactly as sealed.`);
  }
  if (statement.kind === 'record') {
    const record = narrow(file, recordFormat, name);
    const set = await setInRecord(record);
    await checkBlobs(set);
    company.sets.set(set.hash, set);
    const { ledger, fault } = await recordedHistory(record, set);
    if (fault) throw fault;
    if (ledger.entries.length > (company.ledgers.get(set.hash)?.entries.length ?? 0))
      company.ledgers.set(set.hash, ledger);
    verdict.proved.push(
      `Its ledger of ${count(ledger.entries.length, 'entry', 'entries')} is unbroken and the keeper's.`,
    );
    verdict.unchecked.push('Its items and transcripts are sealed, and are checked on unsealing.');
  }
}

function checkAgainstOtherScorecards(scorecard: Scorecard, { scorecards }: Company, name: string): void {
  const { commit, signer, entry } = scorecard;
  const rival = (other: Scorecard) =>
    other.commit === commit &&
    other.signer.signKey === signer.signKey &&
    other.entry.seq === entry.seq &&
    other.entry.hash !== entry.hash;
  if (scorecards.some(rival)) {
    throw new TrapsealError(
      'broken-ledger',
      `${name} and another scorecard both claim ledger entry ${entry.seq}: the ledger forked.`,
    );
  }
}

function checkInCompany(file: SignedFile, verdict: FileVerdict, company: Company): void {
  const { name, statement } = file;
  const commit = verdict.commit;
  if (commit === undefined || statement.kind === 'manifest' || statement.kind === 'reveal') return;
  const ledger = company.ledgers.get(commit);
  if (statement.kind === 'record') {
    if (ledger) checkOtherRecord(ledger, narrow(file, recordFormat, name));
    return;
  }
  const scorecard = statement.kind === 'scorecard' ? narrow(file, scorecardFormat, name).statement : undefined;
  if (scorecard && !ledger) checkAgainstOtherScorecards(scorecard, company, name);

  const set = company.sets.get(commit) ?? company.sets.values().next().value;
  if (!set) {
    verdict.signerUnchecked = statement.kind !== 'submission';
    return void verdict.unchecked.push(
      verdict.signerUnchecked
        ? 'Whether the set names its signer, since anyone can sign such a file: give the set or its record too.'
        : 'Its place in the set: give the set or its record too.',
    );
  }
  assertOfSet(commit, set, name);
  if (statement.kind === 'submission') {
    narrow(file, submissionFormat, name);
    verdict.proved.push("It signs the set's commit hash, so it was made after the seal.");
  } else if (statement.kind === 'share') {
    checkShareOfSet(narrow(file, shareFormat, name).statement, set);
    verdict.proved.push("Its signer is one of the set's reviewers.");
  } else if (statement.kind === 'bar') {
    const notice = narrow(file, barNoticeFormat, name).statement;
    assertByKeeper(notice, set, name);
    verdict.proved.push("Its signer is the set's keeper.");
    if (!ledger) return void verdict.unchecked.push('Its place in the ledger: give the record too.');
    checkBarNotice(ledger, notice, name);
    verdict.proved.push("The ledger holds this bar, and the baselines' runs with the same counts.");
  } else if (scorecard) {
    assertByKeeper(scorecard, set, name);
    verdict.proved.push("Its signer is the set's keeper.");
    if (!ledger) return void verdict.unchecked.push('Its place in the ledger: give the record too.');
    checkScorecard(ledger, scorecard, name);
    verdict.proved.push('The ledger holds its run, with the same counts, and all that came before it.');
  }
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
  const files = new Map<FileVerdict, SignedFile>();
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
      const { kind, signer, firstCommit, ...content } = await describeFile(file, recognise);
      Object.assign(verdict, { kind, signer, firstCommit, commit: 'commit' in content ? content.commit : undefined });
      await checkAlone(file, verdict, company);
      if (pinned) checkPin(verdict, pinned);
      files.set(verdict, file);
    });
  }
  for (const [verdict, file] of files) await attempt(verdict, () => checkInCompany(file, verdict, company));
  return { ok: verdicts.every(({ ok }) => ok), files: verdicts };
}
