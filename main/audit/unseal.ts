import { Documents } from '../../store/documents.ts';
import { hasLedger } from '../../store/ledger.ts';
import type { Vault } from '../../store/vault.ts';
import { TrapsealError } from '../base/errors.ts';
import { allEnded, type Work } from '../base/work.ts';
import { identityOf } from '../custody/identity.ts';
import { KeptSet } from '../custody/kept-set.ts';
import { recogniser } from '../custody/known-people.ts';
import { rolesOf } from '../custody/manifest.ts';
import { checkedKeys, keeperSecret, type SetKeys } from '../custody/set-keys.ts';
import { combineShares, earlyReason, ownShare, receiveShare } from '../custody/shares.ts';
import { storeFile } from '../custody/vault-files.ts';
import { checklistOf } from './checklist.ts';
import type { Check } from './document/model.ts';
import { type Holdings, holdingsOf } from './holdings.ts';
import { type Ceremony, type Opening, openAndAudit } from './opening.ts';
import { type History, keepersHistory, recordedHistory } from './record.ts';

export type Audit = Opening & { checks: Check[] };

interface Opened {
  keys: SetKeys;
  ceremony: Ceremony;
  /** The commit hash that the opener last expected. Every later audit is held against it too. */
  commit?: string;
}

export const openedSets = (vault: Vault) => new Documents<Opened>(vault, 'opened');

/** An opened set is large, so only the last is kept in memory. */
const lastAudit = (vault: Vault) => vault.memo('audit', (): { audit?: Audit; of?: string } => ({}));

async function recoverKeys(vault: Vault, { set, shares }: Holdings, reason: string | undefined): Promise<Opened> {
  const me = identityOf(vault);
  const manifest = set.statement;
  const roles = rolesOf(manifest, me.person);
  const opened = new Date().toISOString();
  if (manifest.reviewers.length === 0) {
    if (!roles.includes('keeper'))
      throw new TrapsealError('refused', 'This set has no reviewers, so only its keeper can unseal it.');
    const ceremony = { opener: me.person, opened, early: earlyReason(manifest, reason), shares: [] };
    return { keys: await checkedKeys(manifest, keeperSecret(me, manifest)), ceremony };
  }
  const inHand = shares.map(({ statement }) => receiveShare(me, set, statement));
  // Using one's own share is releasing it, so the date binds here as it does there.
  const needsOwn =
    roles.includes('reviewer') && new Set(inHand.map(({ holder }) => holder.signKey)).size < manifest.quorum;
  if (needsOwn) inHand.push({ holder: me.person, data: ownShare(me, manifest), released: opened });
  const keys = await checkedKeys(manifest, await combineShares(manifest, inHand));
  const early = needsOwn ? earlyReason(manifest, reason) : undefined;
  return { keys, ceremony: { opener: me.person, opened, early, shares: inHand.map(({ data, ...share }) => share) } };
}

async function historyOf(vault: Vault, { set, record }: Holdings): Promise<History | undefined> {
  if (record) return recordedHistory(record, set);
  return hasLedger(vault, set.hash) ? keepersHistory(KeptSet.byCommit(vault, set.hash)) : undefined;
}

async function audit(vault: Vault, holdings: Holdings, { keys, ceremony, commit }: Opened, work: Work) {
  lastAudit(vault).audit = undefined;
  const opening = await openAndAudit(holdings.set, keys, ceremony, await historyOf(vault, holdings), work);
  const witnesses = { scorecards: holdings.scorecards, records: holdings.otherRecords, commit };
  return { ...opening, checks: await checklistOf(opening, witnesses, recogniser(vault.dir)) };
}

/** Changes whenever there is something new to audit. */
const stateOf = (vault: Vault, { set, record, otherRecords, scorecards }: Holdings, { commit }: Opened): string =>
  [
    set.hash,
    record?.hash ?? (hasLedger(vault, set.hash) && KeptSet.byCommit(vault, set.hash).ledger.head),
    otherRecords.length,
    scorecards.length,
    commit,
  ].join();

/** Opens and audits a set. The vault then keeps its keys and files, so that it can be looked at again. */
export async function unsealSet(
  vault: Vault,
  holdings: Holdings,
  options: { early?: string; commit?: string },
  work: Work,
): Promise<Audit> {
  const { set, record } = holdings;
  const opened = { ...(await recoverKeys(vault, holdings, options.early)), commit: options.commit };
  // Copying the file waits on the disk, and the audit on the processor.
  const [result] = await allEnded([audit(vault, holdings, opened, work), storeFile(vault, record ?? set)]);
  vault.write(() => {
    const first = openedSets(vault).get(set.hash) ?? opened;
    openedSets(vault).put(set.hash, { ...first, commit: opened.commit ?? first.commit });
    if (hasLedger(vault, set.hash)) KeptSet.byCommit(vault, set.hash).noteUnsealing(opened.ceremony.early);
  });
  for (const witness of [...holdings.scorecards, ...holdings.otherRecords]) await storeFile(vault, witness);
  Object.assign(lastAudit(vault), { audit: result, of: stateOf(vault, holdings, opened) });
  return result;
}

/** A set that this vault has unsealed before. A `commit` takes the place of the hash that was expected until now. */
export async function auditOf(vault: Vault, reference: string, work: Work, commit?: string): Promise<Audit> {
  const holdings = await holdingsOf(vault, reference);
  const stored = openedSets(vault).get(holdings.set.hash);
  if (!stored)
    throw new TrapsealError('refused', 'You have not unsealed this set.', 'Open it first with: trapseal unseal');
  const opened = { ...stored, commit: commit ?? stored.commit };
  if (commit) vault.write(() => openedSets(vault).put(holdings.set.hash, opened));
  const last = lastAudit(vault);
  const state = stateOf(vault, holdings, opened);
  if (last.audit && last.of === state) return last.audit;
  const result = await audit(vault, holdings, opened, work);
  Object.assign(last, { audit: result, of: state });
  return result;
}
