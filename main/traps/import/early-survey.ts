import { isDeepStrictEqual } from 'node:util';
import { startSurvey } from '../checks/survey.ts';
import { stampOf, storeSurvey } from '../checks/survey-store.ts';
import { type Draft, itemFromLine } from '../draft.ts';
import type { Settings } from '../settings.ts';

/**
 * Checks the first items of a draft as they go by, which spares `check` and `seal` a pass. What it finds is kept
 * only if the draft turns out to hold just those items, under the settings that were expected.
 */
export function earlySurvey(draft: Draft, settings: Settings) {
  const surveyor = startSurvey({ name: '', sources: [], settings });
  let keys = 0;
  return {
    /** Takes the line, so that what is checked is exactly what is stored. */
    add: (line: string) => surveyor.add(keys++, itemFromLine(line)),
    store(): void {
      const stamp = stampOf(draft);
      const pages = draft.lines.pages();
      const isAsAdded = pages.every(({ revision }) => revision === 1) && draft.lines.length === keys;
      const { probes, settings: stored } = draft.record;
      if (isAsAdded && !probes && isDeepStrictEqual(stored, JSON.parse(JSON.stringify(settings)))) {
        storeSurvey(draft, stamp, surveyor.finish());
      }
    },
  };
}
