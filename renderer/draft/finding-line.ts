import type { Finding } from '../../main/traps/checks/finding.ts';
import type { ChecklistLine } from '../ui/index.ts';

export const lineOf = ({ level, message }: Finding): ChecklistLine =>
  level === 'blocks'
    ? { state: 'failed', word: 'Blocks', title: message }
    : { state: 'warning', word: 'Warns', title: message };
