import { combine, split } from 'shamir-secret-sharing';
import { z } from 'zod';
import { sha256 } from '../base/bytes.ts';
import { showDate } from '../base/dates.ts';
import { TrapsealError } from '../base/errors.ts';
import { count } from '../base/text.ts';
import { box, unbox } from './boxes.ts';
import { format, type Signed, sign } from './envelope.ts';
import { hashSchema } from './fields.ts';
import type { Identity } from './identity.ts';
import { assertOfSet, type Manifest, rolesOf, type SetFile, type SetStatement } from './manifest.ts';
import { nameWithKey, type Person, personSchema, samePerson } from './person.ts';

export const shareFormat = format('share', 0, {
  commit: hashSchema,
  to: personSchema,
  box: z.base64(),
  /** Why it was released before the opening date. */
  early: z.string().min(1).max(2000).optional(),
});
export type ShareStatement = z.infer<typeof shareFormat>;

/** A share in the opener's hands. */
export interface Share {
  holder: Person;
  data: Buffer;
  released: string;
  early?: string;
}

export async function splitSecret(secret: Uint8Array, { reviewers, quorum }: { reviewers: Person[]; quorum: number }) {
  // With a quorum of one, every share is the secret itself.
  const shares = quorum > 1 ? await split(new Uint8Array(secret), reviewers.length, quorum) : [];
  return reviewers.map((person, index) => ({ person, share: shares[index] ?? secret }));
}

const reviewerOf = (manifest: Manifest, person: Person) =>
  manifest.reviewers.find((reviewer) => samePerson(reviewer.person, person));

export const isEarly = ({ opens }: Manifest, at: number = Date.now()): boolean =>
  opens !== undefined && at < Date.parse(opens);

/** The reason to record, if opening now is early. Refuses an early opening that has none. */
export function earlyReason(manifest: Manifest, reason: string | undefined): string | undefined {
  if (!isEarly(manifest)) return undefined;
  if (reason) return reason;
  throw new TrapsealError(
    'too-early',
    `This set is not to be opened before ${showDate(manifest.opens as string)}.`,
    'Wait until then, or give a reason with --early; the report will show it.',
  );
}

export function ownShare(reviewer: Identity, manifest: Manifest): Buffer {
  const listed = reviewerOf(manifest, reviewer.person);
  if (!listed) {
    throw new TrapsealError('refused', 'You hold no share of this set: it does not name your key as a reviewer.');
  }
  const data = unbox(reviewer, manifest.signer, { purpose: 'share', root: manifest.root }, listed.box);
  if (data && sha256(data) === listed.shareHash) return data;
  throw new TrapsealError(
    'bad-share',
    `The share of ${nameWithKey(reviewer.person)} in this set was not made for it by its signer.`,
  );
}

export function releaseShare(reviewer: Identity, set: SetFile, to: Person, reason?: string): Signed<ShareStatement> {
  const manifest = set.statement;
  const data = ownShare(reviewer, manifest);
  if (rolesOf(manifest, to).length === 0) {
    throw new TrapsealError(
      'refused',
      `${nameWithKey(to)} is not this set's sealer, keeper or one of its reviewers.`,
      'A share goes only to a key that the set names.',
    );
  }
  const early = earlyReason(manifest, reason);
  const boxed = box(reviewer, to, { purpose: 'released share', root: manifest.root }, data);
  return sign(reviewer, shareFormat, { commit: set.hash, to, box: boxed, early });
}

/** What anyone can check of a released share. Returns the hash that it must have. */
export function checkShareOfSet({ signer, commit }: ShareStatement, set: SetStatement): string {
  assertOfSet(commit, set, `The share from ${nameWithKey(signer)}`);
  const listed = reviewerOf(set.statement, signer);
  if (listed) return listed.shareHash;
  throw new TrapsealError(
    'wrong-signer',
    `The share is from ${nameWithKey(signer)}, who is not a reviewer of this set.`,
  );
}

export function receiveShare(opener: Identity, set: SetFile, statement: ShareStatement): Share {
  const shareHash = checkShareOfSet(statement, set);
  const { signer: holder, to, created: released, early } = statement;
  const whose = `The share from ${nameWithKey(holder)}`;
  const askAgain = 'Ask its holder to release it to you again.';
  if (!samePerson(to, opener.person)) {
    throw new TrapsealError('bad-share', `${whose} was released to ${nameWithKey(to)}, not to you.`, askAgain);
  }
  const data = unbox(opener, holder, { purpose: 'released share', root: set.statement.root }, statement.box);
  if (!data || sha256(data) !== shareHash) {
    throw new TrapsealError('bad-share', `${whose} is damaged: it is not the one that the set lists.`, askAgain);
  }
  return { holder, data, released, early };
}

export async function combineShares(manifest: Manifest, shares: Share[]): Promise<Buffer> {
  const holders = new Map(shares.map((share) => [share.holder.signKey, share]));
  const [first] = shares;
  if (first && holders.size >= manifest.quorum) {
    if (manifest.quorum === 1) return first.data;
    const pieces = [...holders.values()].slice(0, manifest.quorum).map(({ data }) => new Uint8Array(data));
    return Buffer.from(
      await combine(pieces).catch(() => {
        throw new TrapsealError('not-as-committed', 'The shares that the sealer dealt do not fit together.');
      }),
    );
  }
  const names = (people: Person[]) => people.map(nameWithKey).join(', ') || 'nobody';
  const twice = shares.filter((share) => holders.get(share.holder.signKey) !== share).map(({ holder }) => holder);
  const missing = manifest.reviewers.map(({ person }) => person).filter(({ signKey }) => !holders.has(signKey));
  throw new TrapsealError(
    'no-quorum',
    [
      `Too few shares: this set needs ${count(manifest.quorum, 'share')}, and you have ${holders.size}.`,
      `In hand: ${names([...holders.values()].map(({ holder }) => holder))}.`,
      ...twice.map((holder) => `The share of ${nameWithKey(holder)} was given twice, and counts once.`),
    ].join('\n'),
    `Ask for a share from: ${names(missing)}.`,
  );
}
