import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Vault } from '../../store/vault.ts';
import { parseDate } from '../base/dates.ts';
import { TrapsealError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { count } from '../base/text.ts';
import { identityOf } from './identity.ts';
import { findPerson } from './identity-file.ts';
import { acceptedPeople } from './known-people.ts';
import type { Manifest } from './manifest.ts';
import { nameWithKey, type Person } from './person.ts';

const DEFAULT_BUDGET = 3;

/** Who holds a set, and on what terms. */
export interface Terms {
  keeper: Person;
  reviewers: Person[];
  quorum: number;
  opens?: string;
  budget: number;
}

/** The terms as a sealer gives them. People are identity files, or names or fingerprints of known people. */
export const termsShape = {
  keeper: z.string().min(1).optional(),
  reviewers: z.array(z.string().min(1)).max(LIMITS.reviewers).optional(),
  quorum: z.int().min(1).optional(),
  opens: z.string().min(1).max(100).optional(),
  budget: z.int().min(0).optional(),
};
type Asked = z.infer<z.ZodObject<typeof termsShape>>;

export async function settleTerms(vault: Vault, asked: Asked): Promise<Terms> {
  const me = identityOf(vault).person;
  const known = [me, ...acceptedPeople(vault)];
  const reviewers = await Promise.all((asked.reviewers ?? []).map((reference) => findPerson(reference, known)));
  const twice = reviewers.find((person, at) => reviewers.findIndex(({ signKey }) => signKey === person.signKey) < at);
  if (twice) throw new TrapsealError('usage', `${nameWithKey(twice)} is named as a reviewer twice.`);
  const quorum = asked.quorum ?? Math.min(reviewers.length, Math.floor(reviewers.length / 2) + 1);
  if (quorum > reviewers.length) {
    throw new TrapsealError(
      'usage',
      `A quorum of ${quorum} cannot be reached by ${count(reviewers.length, 'reviewer')}.`,
      'Name more reviewers, or lower the quorum.',
    );
  }
  return {
    keeper: asked.keeper === undefined ? me : await findPerson(asked.keeper, known),
    reviewers,
    quorum,
    opens: asked.opens && parseDate(asked.opens),
    budget: asked.budget ?? DEFAULT_BUDGET,
  };
}

/** Writing a sealed set again must not look as if it had taken new terms. */
export async function assertSameTerms(vault: Vault, manifest: Manifest, asked: Asked): Promise<void> {
  const terms = { ...(await settleTerms(vault, { ...asked, quorum: undefined })), quorum: asked.quorum };
  const sealed = {
    ...manifest,
    keeper: manifest.keeper.person,
    reviewers: manifest.reviewers.map(({ person }) => person),
  };
  const changed = (Object.keys(termsShape) as (keyof Terms)[]).filter(
    (term) => asked[term] !== undefined && !isDeepStrictEqual(terms[term], sealed[term]),
  );
  if (changed.length === 0) return;
  throw new TrapsealError(
    'refused',
    `This draft is sealed already, on other terms (${changed.join(', ')}).`,
    'Leave those out to write the same file again. Other terms need a new draft.',
  );
}
