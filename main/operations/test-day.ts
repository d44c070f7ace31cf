import { z } from 'zod';
import { hasLedger } from '../../store/ledger.ts';
import type { Vault } from '../../store/vault.ts';
import { describeSet } from '../audit/describe.ts';
import { addHolding, type Holdings, heldCommits, holdFiles, holdingsOf } from '../audit/holdings.ts';
import { writeOpenedFolder } from '../audit/opened-folder.ts';
import { summarise } from '../audit/summary.ts';
import { openedSets, unsealSet } from '../audit/unseal.ts';
import { checkFolderDestination, writeOutput } from '../base/output.ts';
import { identityOf } from '../custody/identity.ts';
import { findPerson } from '../custody/identity-file.ts';
import { KeptSet } from '../custody/kept-set.ts';
import { recogniser } from '../custody/known-people.ts';
import { peopleOf, rolesOf } from '../custody/manifest.ts';
import { samePerson } from '../custody/person.ts';
import { isEarly, releaseShare } from '../custody/shares.ts';
import { readAnyFile } from '../custody/signed-file.ts';
import {
  destination,
  operation,
  optionalDestination,
  path,
  personReference,
  pinnedCommit,
  setReference,
} from './operation.ts';

/** Why something is done before the opening date. The report shows it. */
const early = z.string().trim().min(1).max(2000).optional();

function describeHoldings(vault: Vault, { set, record, shares, scorecards }: Holdings) {
  const me = identityOf(vault).person;
  const recognise = recogniser(vault.dir);
  const { reviewers, quorum } = set.statement;
  const roles = rolesOf(set.statement, me);
  const holders = reviewers.map(({ person }) => {
    const share = shares.find(({ statement }) => samePerson(statement.signer, person))?.statement;
    const inHand = share !== undefined || samePerson(person, me);
    return { ...recognise(person), inHand, released: share?.created, early: share?.early };
  });
  const sharesInHand = holders.filter(({ inHand }) => inHand).length;
  const kept = hasLedger(vault, set.hash);
  return {
    set: describeSet(set, recognise),
    roles,
    /** Whether this vault keeps the set's ledger. */
    kept,
    runs: kept ? KeptSet.byCommit(vault, set.hash).ledger.runs.size : undefined,
    record: record && { created: record.statement.created, entries: record.statement.entries },
    holders,
    sharesInHand,
    scorecards: scorecards.length,
    beforeOpeningDate: isEarly(set.statement),
    canUnseal: quorum === 0 ? roles.includes('keeper') : sharesInHand >= quorum,
    opened: openedSets(vault).get(set.hash) !== undefined,
  };
}

/** Every set in the vault: sealed, kept, held for test day or opened. */
export const listSets = operation(z.object({}), async (_, { vault }) => ({
  sets: await Promise.all(
    heldCommits(vault).map(async (commit) => {
      const { set, holders, ...standing } = describeHoldings(vault, await holdingsOf(vault, commit));
      const { title, items, opens, quorum, created, families } = set;
      return { commit, title, items, families: families.length, opens, quorum, created, ...standing };
    }),
  ),
}));

/** What I hold of a set, who else holds a share, and whether it can be opened. */
export const testDay = operation(z.object({ set: setReference }), async ({ set }, { vault }) =>
  describeHoldings(vault, await holdingsOf(vault, set)),
);

/** Checks sets, records, shares and scorecards, and keeps them in the vault for test day. */
export const hold = operation(z.object({ files: z.array(path).min(1) }), async ({ files }, { vault }) =>
  describeHoldings(vault, await holdingsOf(vault, await holdFiles(vault, files))),
);

/** Boxes my share to someone whom the set names. `set` may be a record too. */
export const release = operation(
  z.object({ set: setReference, to: personReference, early, ...destination }),
  async (input, { vault }) => {
    const { set } = await holdingsOf(vault, input.set);
    const to = await findPerson(input.to, peopleOf(set.statement));
    const { line, statement } = releaseShare(identityOf(vault), set, to, input.early);
    const out = await writeOutput(input, [line]);
    return { out, commit: set.hash, to: recogniser(vault.dir)(to), early: statement.early };
  },
);

/**
 * Opens, verifies and rescores. `set` is a record or set file, or a commit hash. All that was held counts.
 * `files` are shares, scorecards and records. Without `out`, nothing is written in plain text.
 */
export const unseal = operation(
  z.object({
    set: setReference,
    files: z.array(path).default([]),
    early,
    commit: pinnedCommit.optional(),
    ...optionalDestination,
  }),
  async ({ out, force, ...input }, context) => {
    const { vault } = context;
    const holdings = await holdingsOf(vault, input.set);
    for (const file of input.files) addHolding(vault, holdings, await readAnyFile(file));
    if (out !== undefined) checkFolderDestination({ out, force });
    const audit = await unsealSet(vault, holdings, input, context);
    const summary = summarise(audit, recogniser(vault.dir));
    return { ...summary, out: out && (await writeOpenedFolder(audit, summary, { out, force }, context)) };
  },
);
