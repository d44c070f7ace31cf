import type { Input } from '../ui/index.ts';

/** People are given by their fingerprints. */
export type TermsAsked = Pick<Input<'seal'>, 'keeper' | 'quorum' | 'opens' | 'budget'> & { reviewers: string[] };

export const USUAL_TERMS: TermsAsked = { reviewers: [], budget: 3 };

export const quorumOf = ({ quorum, reviewers }: TermsAsked): number => quorum ?? Math.floor(reviewers.length / 2) + 1;

export function whoOpens(terms: TermsAsked): string {
  const { length } = terms.reviewers;
  if (length === 0) return 'With no reviewers, the keeper unseals it alone.';
  return length === 1
    ? 'Its one reviewer unseals it.'
    : `It takes ${quorumOf(terms)} of the ${length} reviewers to unseal it.`;
}
