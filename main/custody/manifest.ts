import { z } from 'zod';
import { TrapsealError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { formSchema } from '../traps/form.ts';
import { familySchema, itemSchema } from '../traps/item.ts';
import { oracleTermsSchema } from '../traps/oracle-terms.ts';
import { format, type Signed } from './envelope.ts';
import { amount, hashSchema } from './fields.ts';
import { type Person, personSchema, samePerson } from './person.ts';
import type { SignedFile } from './signed-file.ts';

/** All that sealing makes public about the items. */
const publicFacts = {
  title: z.string(),
  brief: z.string(),
  form: formSchema,
  threshold: z.number().min(0).max(1),
  secondAttempt: z.boolean().optional(),
  /** Given where the set holds tasks. */
  oracles: oracleTermsSchema.optional(),
  practice: z.array(itemSchema),
  items: z.int().min(1).max(LIMITS.items),
  families: z.array(familySchema.extend({ items: z.int().min(1) })).max(LIMITS.families),
  pairs: amount,
  controls: amount,
  grid: z.object({ kept: amount, dropped: amount, undecided: amount }),
  confounds: z.array(z.string()),
};
export type PublicFacts = z.infer<z.ZodObject<typeof publicFacts>>;

const distinct = (values: string[]) => new Set(values).size === values.length;

export const manifestFormat = format('manifest', 1, {
  ...publicFacts,
  root: hashSchema,
  submissionKey: z.string().regex(/^age1[02-9ac-hj-np-z]{58}$/),
  keeper: z.object({ person: personSchema, box: z.base64() }),
  reviewers: z.array(z.object({ person: personSchema, box: z.base64(), shareHash: hashSchema })).max(LIMITS.reviewers),
  quorum: amount,
  opens: z.iso.datetime().optional(),
  budget: amount,
})
  .refine(({ families, items }) => families.reduce((sum, family) => sum + family.items, 0) === items, {
    path: ['families'],
  })
  .refine(({ families }) => distinct(families.map(({ name }) => name)), { path: ['families'] })
  .refine(({ reviewers }) => distinct(reviewers.map(({ person }) => person.signKey)), { path: ['reviewers'] })
  .refine(({ quorum, reviewers }) => quorum <= reviewers.length && quorum >= Math.min(1, reviewers.length), {
    path: ['quorum'],
  });

export type Manifest = z.infer<typeof manifestFormat>;
/** Its `hash` is the commit hash. */
export type SetFile = SignedFile<Manifest>;
/** A set without its items, as a reveal carries it. */
export type SetStatement = Signed<Manifest>;

export type Role = 'sealer' | 'keeper' | 'reviewer';

export function rolesOf(manifest: Manifest, person: Person): Role[] {
  const holders: [Role, Person[]][] = [
    ['sealer', [manifest.signer]],
    ['keeper', [manifest.keeper.person]],
    ['reviewer', manifest.reviewers.map((reviewer) => reviewer.person)],
  ];
  return holders.filter(([, people]) => people.some((other) => samePerson(other, person))).map(([role]) => role);
}

export const peopleOf = ({ signer, keeper, reviewers }: Manifest): Person[] => [
  signer,
  ...[keeper, ...reviewers].map(({ person }) => person),
];

export const shortHash = (hash: string): string => hash.slice(0, 12);

export function assertOfSet(commit: string, set: SetStatement, what: string): void {
  if (commit === set.hash) return;
  throw new TrapsealError(
    'wrong-set',
    `${what} belongs to another set (${shortHash(commit)}), not to "${set.statement.title}" (${shortHash(set.hash)}).`,
    'Compare the commit hashes with: trapseal show FILE',
  );
}

/** Ledger entries, scorecards, records and reveals count only when the set's keeper signed them. */
export function assertByKeeper(statement: { commit: string; signer: Person }, set: SetStatement, what: string): void {
  assertOfSet(statement.commit, set, what);
  if (samePerson(statement.signer, set.statement.keeper.person)) return;
  throw new TrapsealError('wrong-signer', `${what} is signed by a key that is not the keeper's.`);
}
