import type { ErrorCode, Failure } from '../../main/base/errors.ts';

const FOR_THE_TERMINAL = /\btrapseal [a-z]|(^|\s)--[a-z]/;

const IN_THE_WINDOW: Partial<Record<ErrorCode, string>> = {
  exists: 'Choose another place for it.',
  'wrong-set': "Open each file to compare the commit hashes. A keeper first opens the set's own file, to take it in.",
  'check-failed': "The draft's checks show which items are meant.",
  'cannot-start': 'No sealed input was sent, and no budget was spent.',
  'too-early': 'To go ahead now, give a reason. The report will show it.',
};

/** Leaves out any sentence that tells of commands and their flags. */
export const withoutCommands = (hint = ''): string =>
  hint
    .split(/(?<=\.) (?=[A-Z"])|\n/)
    .filter((sentence) => !FOR_THE_TERMINAL.test(sentence))
    .join(' ');

/** A failure's fix, as it is done in the window. */
export function hintOf({ code, hint = '' }: Failure): string {
  if (!FOR_THE_TERMINAL.test(hint)) return hint;
  return IN_THE_WINDOW[code] ?? withoutCommands(hint);
}
