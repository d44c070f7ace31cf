import { hasLedger, insertLedgerLine, ledgerLines } from '../../store/ledger.ts';
import type { Vault } from '../../store/vault.ts';
import { TrapsealError } from '../base/errors.ts';
import type { Work } from '../base/work.ts';
import { sign } from './envelope.ts';
import { identityOf } from './identity.ts';
import { Ledger, type Logged } from './ledger.ts';
import { type Entry, type EntryOf, ledgerEntryFormat } from './ledger-entries.ts';
import { type Manifest, manifestFormat, rolesOf, type SetFile, shortHash } from './manifest.ts';
import { OpenSet } from './open-set.ts';
import { nameWithKey } from './person.ts';
import { checkedKeys, keeperSecret, type SetKeys } from './set-keys.ts';
import { findFile, hashNamedBy, storedFile } from './vault-files.ts';

/** A set of which this vault's owner is the keeper. */
export class KeptSet {
  readonly vault: Vault;
  readonly file: SetFile;
  readonly manifest: Manifest;
  readonly commit: string;
  readonly #folded: { ledger: Ledger; last?: Buffer };

  constructor(vault: Vault, file: SetFile) {
    this.vault = vault;
    this.file = file;
    this.manifest = file.statement;
    this.commit = file.hash;
    this.#folded = vault.memo(`ledger/${file.hash}`, () => ({ ledger: new Ledger(file) }));
  }

  static byCommit(vault: Vault, commit: string): KeptSet {
    if (hasLedger(vault, commit)) return new KeptSet(vault, storedFile(vault, manifestFormat, commit));
    throw new TrapsealError(
      'wrong-set',
      `This vault does not keep the set ${shortHash(commit)}.`,
      'If the set names you as its keeper, take it in with: trapseal keep SET',
    );
  }

  /** By the path of its file, or the start of its commit hash. */
  static async find(vault: Vault, reference: string): Promise<KeptSet> {
    const file = await findFile(vault, manifestFormat, hashNamedBy(vault, reference) ?? reference);
    return KeptSet.byCommit(vault, file.hash);
  }

  /** As it stands now, with whatever other processes have added. */
  get ledger(): Ledger {
    const folded = this.#folded;
    const [last] = ledgerLines(this.vault, this.commit, folded.ledger.entries.length - 1);
    // The last line that was folded may belong to a transaction that was rolled back.
    if (folded.last && !last?.equals(folded.last))
      Object.assign(folded, { ledger: new Ledger(this.file), last: undefined });
    for (const line of ledgerLines(this.vault, this.commit, folded.ledger.entries.length)) {
      folded.ledger.add(line);
      folded.last = line;
    }
    return folded.ledger;
  }

  /** Signs an entry onto the chain. Call it inside `vault.write` with the checks that it rests on. */
  append<E extends Entry>(entry: E): Logged<E> {
    return this.vault.write(() => {
      const { entries, head: previous } = this.ledger;
      const claims = { commit: this.commit, seq: entries.length, previous, entry };
      insertLedgerLine(
        this.vault,
        this.commit,
        claims.seq,
        sign(identityOf(this.vault), ledgerEntryFormat, claims).line,
      );
      return this.ledger.entries.at(-1) as Logged<E>;
    });
  }

  keys(): Promise<SetKeys> {
    return checkedKeys(this.manifest, keeperSecret(identityOf(this.vault), this.manifest));
  }

  /** The items, for Trapseal to work with. Before a person sees any of them, call `permitLook`. */
  async open(work: Work): Promise<OpenSet> {
    const last = this.vault.memo('open set', (): { set?: OpenSet } => ({}));
    if (last.set?.file.hash === this.commit) return last.set;
    last.set = undefined;
    last.set = await OpenSet.open(this.file, await this.keys(), work);
    return last.set;
  }

  noteUnsealing(early: string | undefined): void {
    if (this.ledger.all('unsealed').length === 0) this.append({ type: 'unsealed', early });
  }

  /** Whether the keeper would learn nothing new from seeing the items. */
  get keeperHasSeen(): boolean {
    const { ledger, manifest } = this;
    const keeper = manifest.keeper.person;
    return (
      rolesOf(manifest, keeper).includes('sealer') ||
      ledger.all('unsealed').length > 0 ||
      ledger.all('disclosure').some(({ to, what }) => what === 'items' && to === nameWithKey(keeper))
    );
  }

  /** A keeper who did not write the set sees counts only, unless they agree to have the look recorded. */
  permitLook(what: EntryOf<'disclosure'>['what'], agreed: boolean | undefined, run?: string): void {
    const to = nameWithKey(this.manifest.keeper.person);
    const recorded = this.ledger.all('disclosure').some((old) => old.to === to && old.what === what && old.run === run);
    if (this.keeperHasSeen || recorded) return;
    if (!agreed) {
      throw new TrapsealError(
        'refused',
        `You keep this set but did not write it, so seeing its ${what} is a disclosure.`,
        'Pass --disclose to look; the ledger will record it.',
      );
    }
    this.append({ type: 'disclosure', to, what, run });
  }
}

export function startLedger(vault: Vault, set: SetFile): void {
  if (!hasLedger(vault, set.hash)) new KeptSet(vault, set).append({ type: 'sealed' });
}
