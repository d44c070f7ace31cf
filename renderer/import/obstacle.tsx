import type { Failure } from '../../main/base/errors.ts';
import { Callout, FailureNotice } from '../ui/index.ts';

const UNNAMED_COLUMN = /--(input|target) COL/;
const HINTS: [flag: RegExp, hint: string][] = [
  [/--encoding/, 'Choose its encoding. CSV from Excel is most often Windows-1252.'],
  [/--sheet/, 'Choose a sheet, and import one after the other.'],
  [UNNAMED_COLUMN, 'Say what each column is read as.'],
  [/--replace/, 'If it is a new version of that item, let it replace the old one. If not, give it another id.'],
  [/--ignore with it/, 'Correct it in the file, move it under "metadata", or choose to leave it out.'],
  [/gunzip/, 'Unpack it, and choose the file that was inside.'],
  [/--ignore with the id/, 'Change the id in the file, or leave the id column out to have ids made.'],
];

/** A hint that names a flag of the command line names this screen's control instead. */
export const forWindow = (failure: Failure): Failure => ({
  ...failure,
  hint: HINTS.find(([flag]) => flag.test(failure.hint ?? ''))?.[1] ?? failure.hint,
});

/** Columns that have yet to be named are the next step, and no fault of the file. */
export const Obstacle = ({ failure }: { failure: Failure }) =>
  UNNAMED_COLUMN.test(failure.hint ?? '') ? (
    <Callout title={failure.message}>Choose below which column is the input, and which the target.</Callout>
  ) : (
    <FailureNotice failure={forWindow(failure)} />
  );
