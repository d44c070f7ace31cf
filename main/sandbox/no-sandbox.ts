import { TrapsealError } from '../base/errors.ts';

export const noSandbox = (cause: string, fix: string): TrapsealError =>
  new TrapsealError(
    'no-sandbox',
    `No sandbox works here: ${cause}.`,
    `${fix} Or pass --unsandboxed, if you trust the code.`,
  );
