// What a keeper has signed and handed out is a witness against any other telling of the ledger.

import { TrapsealError } from '../base/errors.ts';
import { type Signed, statesExactly } from '../custody/envelope.ts';
import type { Ledger } from '../custody/ledger.ts';
import { assertByKeeper } from '../custody/manifest.ts';
import { samePerson } from '../custody/person.ts';
import { type Scorecard, scorecardClaims } from '../runs/scorecard.ts';
import { type RecordFile, recordedHistory } from './record.ts';

function fork(ledger: Ledger, message: string): TrapsealError {
  const restored = ledger.all('restored').at(-1);
  const cause = restored
    ? `The ledger forked: at entry ${restored.seq} the vault was restored from a backup of ${restored.backupMade}.`
    : 'The keeper has signed two different histories of this set.';
  return new TrapsealError('broken-ledger', `${message} ${cause}`);
}

const olderRecord = (message: string) =>
  new TrapsealError(
    'broken-ledger',
    message,
    'Either the record is out of date or runs were dropped. Ask the keeper for a new one.',
  );

export function checkScorecard(ledger: Ledger, scorecard: Scorecard, name: string): void {
  assertByKeeper(scorecard, ledger.set, name);
  const { design, entry } = scorecard;
  const what = `The run of "${design}" in ${name}`;
  const run = ledger.runs.get(scorecard.run);
  if (!run?.ended) {
    if (entry.seq < ledger.entries.length || ledger.all('restored').length > 0) {
      throw fork(ledger, `${what} was dropped from the ledger.`);
    }
    throw olderRecord(`${what} was dropped: it ended at entry ${entry.seq}, and the ledger stops before that.`);
  }
  if (run.ended.seq !== entry.seq) {
    throw fork(ledger, `${what} was reordered: it ended at entry ${entry.seq}, and now at ${run.ended.seq}.`);
  }
  if (run.ended.hash !== entry.hash) throw fork(ledger, `${what}, or an entry before it, was rewritten.`);
  if (!statesExactly(scorecard, scorecardClaims(ledger.set, run))) {
    throw new TrapsealError('broken-ledger', `${what} was rewritten: the scorecard does not say what the ledger says.`);
  }
}

/** One run has one scorecard and one place in the ledger, so scorecards can show a fork with no record. */
export function checkOtherScorecards(
  { hash, statement }: Signed<Scorecard>,
  others: Signed<Scorecard>[],
  name: string,
): void {
  const { commit, signer, run, entry } = statement;
  const overlaps = (other: Scorecard) =>
    other.commit === commit && samePerson(other.signer, signer) && (other.run === run || other.entry.seq === entry.seq);
  if (!others.some((other) => other.hash !== hash && overlaps(other.statement))) return;
  throw new TrapsealError(
    'broken-ledger',
    `${name} and another scorecard differ on one run, or both claim ledger entry ${entry.seq}: the ledger forked.`,
  );
}

/** Two records of a set agree when the shorter ledger is the start of the longer. */
export function checkOtherRecord(ledger: Ledger, { statement, name }: RecordFile): void {
  assertByKeeper(statement, ledger.set, name);
  const entry = ledger.entries[statement.entries - 1];
  if (!entry) throw olderRecord(`The ledger stops before that in ${name}, which has ${statement.entries} entries.`);
  if (entry.hash !== statement.head) throw fork(ledger, `The ledger differs from that in ${name}.`);
}

/** As `checkOtherRecord`, but the other may also be a later record, if it starts with this ledger. */
export async function checkEitherWay(ledger: Ledger, record: RecordFile): Promise<void> {
  const { length } = ledger.entries;
  if (record.statement.entries <= length) return checkOtherRecord(ledger, record);
  const later = await recordedHistory(record, ledger.set);
  if (later.ledger.entries[length - 1]?.hash === ledger.head) return;
  throw fork(ledger, 'The ledger differs from that of a longer record that you hold.');
}
