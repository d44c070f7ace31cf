import { bad, caution, labelled, type Styled, type Text } from '../terminal.ts';

/** What stands below a finding, in line with its message. */
export const belowFinding = (text: Text): Styled => labelled(' '.repeat('blocks  '.length), text);

export const findingLine = (level: 'blocks' | 'warns', ...parts: Text[]): Styled =>
  labelled(level === 'blocks' ? bad('blocks  ') : caution('warns   '), ...parts);
