import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { exitCodeOf, toFailure } from '../base/errors.ts';
import { commandGroups } from './commands/index.ts';
import { printFailure, printJson } from './terminal.ts';

function buildProgram(): Command {
  const program = new Command('trapseal')
    .description('Keep test sets sealed from the people and agents who build the systems under test.')
    .version(manifest.version)
    .option('--json', 'print one JSON value on stdout')
    .option('--vault <dir>', 'the vault to use (default: $TRAPSEAL_VAULT, or ~/.trapseal)')
    .option('--passphrase-file <file>', 'read the passphrase from a file (or set $TRAPSEAL_PASSPHRASE)')
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .showHelpAfterError('Add --help to see how to use it.')
    .exitOverride()
    .addHelpText('after', '\nNew here? "trapseal demo" walks through the whole ceremony on an example set.');
  for (const addCommands of commandGroups) addCommands(program);
  return program;
}

/** Runs one command and sets the exit code. */
export async function main(args: string[]): Promise<void> {
  const program = buildProgram();
  const wantsJson = args.slice(0, args.includes('--') ? args.indexOf('--') : undefined).includes('--json');
  // A reader such as `head` may leave early.
  process.stdout.on('error', () => {});
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : exitCodeOf('usage');
      if (process.exitCode && wantsJson) printJson({ error: { code: 'usage', message: error.message } });
      return;
    }
    const failure = toFailure(error);
    printFailure(failure);
    if (wantsJson) printJson({ error: failure });
    process.exitCode = exitCodeOf(failure.code);
  }
}
