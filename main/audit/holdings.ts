// What someone holds of a set for test day: its record, released shares, and designers' scorecards.
import { hasLedger } from '../../store/ledger.ts';
import type { Vault } from '../../store/vault.ts';
import { TrapsealError } from '../base/errors.ts';
import { narrow, type Signed } from '../custody/envelope.ts';
import { identityOf } from '../custody/identity.ts';
import { assertByKeeper, manifestFormat, type SetFile, shortHash } from '../custody/manifest.ts';
import { nameWithKey } from '../custody/person.ts';
import { receiveShare, type ShareStatement, shareFormat } from '../custody/shares.ts';
import { readAnyFile, type SignedFile } from '../custody/signed-file.ts';
import { hashNamedBy, storedFiles, storedFilesOfSet, storeFile } from '../custody/vault-files.ts';
import { type Scorecard, scorecardFormat } from '../runs/scorecard.ts';
import { type RecordFile, recordFormat, setInRecord } from './record.ts';

export interface Holdings {
  set: SetFile;
  record?: RecordFile;
  otherRecords: RecordFile[];
  shares: SignedFile<ShareStatement>[];
  scorecards: SignedFile<Scorecard>[];
}

/** The commit hashes of the sets that the vault holds, alone or inside a record. */
export const heldCommits = (vault: Vault): string[] => [
  ...new Set([
    ...storedFiles(vault, manifestFormat).map(({ hash }) => hash),
    ...storedFiles(vault, recordFormat).map(({ statement }) => statement.commit),
  ]),
];

/** The longest first. */
const storedRecords = (vault: Vault, commit: string) =>
  storedFilesOfSet(vault, recordFormat, commit).sort((a, b) => b.statement.entries - a.statement.entries);

/** Without a `given` record, a keeper goes by the ledger itself, and anyone else by the longest record that they hold. */
function holdingsAround(vault: Vault, set: SetFile, given?: RecordFile): Holdings {
  const records = storedRecords(vault, set.hash);
  const record = given ?? (hasLedger(vault, set.hash) ? undefined : records[0]);
  return {
    set,
    record,
    otherRecords: records.filter(({ hash }) => hash !== record?.hash),
    shares: storedFilesOfSet(vault, shareFormat, set.hash),
    scorecards: storedFilesOfSet(vault, scorecardFormat, set.hash),
  };
}

async function storedHoldings(vault: Vault, prefix: string): Promise<Holdings> {
  const [commit, other] = heldCommits(vault).filter((each) => each.startsWith(prefix));
  if (!commit || other) {
    throw new TrapsealError(
      'not-found',
      `This vault does not hold the set ${shortHash(prefix)}.`,
      'Give its file or its record.',
    );
  }
  const [set] = storedFiles(vault, manifestFormat, commit);
  return holdingsAround(vault, set ?? (await setInRecord(storedRecords(vault, commit)[0] as RecordFile)));
}

async function fileHoldings(vault: Vault, file: SignedFile): Promise<Holdings> {
  const given = file.statement.kind === 'record' ? narrow(file, recordFormat, file.name) : undefined;
  const set = given ? await setInRecord(given) : narrow(file, manifestFormat, file.name);
  return holdingsAround(vault, set, given);
}

/** By the path of a record or set, or by a commit hash, with all that the vault has collected for that set. */
export async function holdingsOf(vault: Vault, reference: string): Promise<Holdings> {
  const hash = hashNamedBy(vault, reference);
  return hash ? storedHoldings(vault, hash) : fileHoldings(vault, await readAnyFile(reference));
}

/** Adds a share, scorecard or record, once it proves to belong to the set and, if a share, to be ours and whole. */
export function addHolding(
  vault: Vault,
  holdings: Holdings,
  file: SignedFile,
): SignedFile<ShareStatement> | SignedFile<Scorecard> | RecordFile {
  if (file.statement.kind === 'record') {
    const record = narrow(file, recordFormat, file.name);
    assertByKeeper(record.statement, holdings.set, file.name);
    if (holdings.record) holdings.otherRecords.push(record);
    else holdings.record = record;
    return record;
  }
  if (file.statement.kind === 'scorecard') {
    const scorecard = narrow(file, scorecardFormat, file.name);
    assertByKeeper(scorecard.statement, holdings.set, file.name);
    if (!holdings.scorecards.some(({ hash }) => hash === file.hash)) holdings.scorecards.push(scorecard);
    return scorecard;
  }
  const share = narrow(file, shareFormat, file.name);
  receiveShare(identityOf(vault), holdings.set, share.statement);
  holdings.shares.push(share);
  return share;
}

/** Keeps files in the vault until test day. Returns the commit hash of the last one's set. */
export async function holdFiles(vault: Vault, paths: string[]): Promise<string> {
  const files = await Promise.all(paths.map((path) => readAnyFile(path)));
  const isSet = ({ statement: { kind } }: Signed) => kind === 'manifest' || kind === 'record';
  let commit = '';
  for (const file of files.filter(isSet)) {
    const { set, record } = await fileHoldings(vault, file);
    await storeFile(vault, record ?? set);
    commit = set.hash;
  }
  for (const file of files.filter((each) => !isSet(each))) {
    const { statement } =
      file.statement.kind === 'scorecard'
        ? narrow(file, scorecardFormat, file.name)
        : narrow(file, shareFormat, file.name);
    if (!heldCommits(vault).includes(statement.commit)) {
      throw new TrapsealError(
        'wrong-set',
        `${file.name}, from ${nameWithKey(statement.signer)}, is for the set ${shortHash(statement.commit)}, which this vault does not hold.`,
        'Add that set or its record first.',
      );
    }
    commit = statement.commit;
    await storeFile(vault, addHolding(vault, await storedHoldings(vault, commit), file));
  }
  return commit;
}
