import { CommanderError } from 'commander';
import { exitCodeOf, type Failure, toFailure } from '../base/errors.ts';
import { buildProgram } from './program.ts';
import { printFailure, printJson } from './terminal.ts';

const NO_COMMAND: Failure = { code: 'usage', message: 'No command was given.' };

function fail(failure: Failure): void {
  printFailure(failure);
  process.exitCode = exitCodeOf(failure.code);
}

/** Runs one command and sets the exit code. */
export async function main(args: string[]): Promise<void> {
  const wantsJson = args.slice(0, args.includes('--') ? args.indexOf('--') : undefined).includes('--json');
  // A reader such as `head` may leave early. Output that is lost in any other way is a failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || fail(toFailure(error)));
  process.stderr.on('error', () => {});
  try {
    await buildProgram().parseAsync(args, { from: 'user' });
  } catch (error) {
    // Commander has printed the version or the help: as asked, or in place of a command that is missing.
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const failure = error instanceof CommanderError ? NO_COMMAND : toFailure(error);
    if (wantsJson) printJson({ error: failure });
    if (failure === NO_COMMAND) process.exitCode = exitCodeOf(failure.code);
    else fail(failure);
  }
}
