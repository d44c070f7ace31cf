import type { Finding } from '../../main/traps/checks/finding.ts';
import { withoutCommands } from '../ui/hints.ts';
import type { ChecklistLine } from '../ui/index.ts';

type Told = Pick<Finding, 'level' | 'message' | 'hint'>;

/** A finding's fix, after any details of what is wrong. */
export const adviceOn = ({ hint }: Told, details: (string | undefined)[] = []): string =>
  [...new Set(details), withoutCommands(hint)].filter(Boolean).join(' ');

export const lineOf = (finding: Told, reason: ChecklistLine['reason'] = adviceOn(finding)): ChecklistLine => ({
  ...(finding.level === 'blocks' ? { state: 'failed', word: 'Blocks' } : { state: 'warning', word: 'Warns' }),
  title: finding.message,
  reason,
});
