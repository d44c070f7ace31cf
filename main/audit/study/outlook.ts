import { percent } from '../../study/figures.ts';
import type { Outlook } from '../../study/plan/outlook.ts';
import * as doc from '../document/model.ts';

const powerWords = ({ power, units, alpha }: NonNullable<Outlook['power']>['pooled']) =>
  `${percent(power)}, counting ${units.toLocaleString('en')} for each arm at alpha ${+alpha.toPrecision(3)}`;

/** What a plan would run, and what it could find. */
export const outlookBlock = ({ strata, attempts, practiceAttempts, power }: Outlook): doc.Block =>
  doc.facts({
    Strata: `${practiceAttempts > 0 ? 'up to ' : ''}${strata}`,
    Attempts: `${practiceAttempts > 0 ? 'up to ' : ''}${attempts.toLocaleString('en')}`,
    'Practice attempts': practiceAttempts > 0 && practiceAttempts.toLocaleString('en'),
    'Power, pooled': power && powerWords(power.pooled),
    'Power in one stratum': power && strata > 1 && powerWords(power.stratum),
  });
