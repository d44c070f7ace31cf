import { randomUUID } from 'node:crypto';
import { Documents } from '../../../store/documents.ts';
import { toFailure } from '../../base/errors.ts';
import type { Draft } from '../draft.ts';
import type { Survey } from './survey.ts';

/** A smaller draft is checked faster than its survey is stored. */
export const WORTH_STORING = 2000;

/** Set by the build, from all source and the locked libraries. */
declare const SOURCE_HASH: string | undefined;
/** Source that runs as it is may change at any time, so it trusts only what this process found. */
const CHECKS_VERSION = typeof SOURCE_HASH === 'string' ? SOURCE_HASH : randomUUID();

/** Differs after any edit to the draft, and after any to the code that checks it. */
export const stampOf = (draft: Draft): string => `${CHECKS_VERSION}/${draft.revision}/${draft.lines.revision}`;

const surveys = ({ vault }: Draft) => new Documents<Survey>(vault, 'surveys');
/** Kept apart, so that a stale survey is not read to find that out. */
const stamps = ({ vault }: Draft) => new Documents<string>(vault, 'survey-stamps');

export function storeSurvey(draft: Draft, stamp: string, survey: Survey): void {
  if (draft.lines.length < WORTH_STORING) return;
  try {
    draft.vault.write(() => {
      if (stampOf(draft) !== stamp) return;
      surveys(draft).put(draft.id, survey);
      stamps(draft).put(draft.id, stamp);
    });
  } catch (error) {
    // It only saves time, so a full or busy disk must not fail a check.
    if (!['io', 'busy'].includes(toFailure(error).code)) throw error;
  }
}

export const storedSurvey = (draft: Draft, stamp: string): Survey | undefined =>
  draft.vault.db.transaction(() =>
    stamps(draft).get(draft.id) === stamp ? surveys(draft).get(draft.id) : undefined,
  )();

export function forgetSurvey(draft: Draft): void {
  for (const documents of [stamps, surveys]) documents(draft).delete(draft.id);
}
