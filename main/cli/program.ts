import { Command, type Help } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { TrapsealError } from '../base/errors.ts';
import { commandGroups } from './commands/index.ts';
import { asSentence, CommandHelp, usageOf, withExamples } from './help.ts';

/** A command whose slips in usage are told like any other failure. */
class TrapsealCommand extends Command {
  override createCommand(name?: string): Command {
    return new TrapsealCommand(name);
  }

  override createHelp(): Help {
    return new CommandHelp();
  }

  override error(message: string): never {
    const [slip = '', guess] = message.replace(/^error: /, '').split(/\n\((.*)\)$/);
    const hint = this.commands.length > 0 ? 'Add --help to list the commands.' : `Usage: ${usageOf(this)}`;
    throw new TrapsealError('usage', asSentence(slip.replaceAll("'", '"')), guess ?? hint);
  }
}

/** Commander's own goes only one level down. */
function addHelpCommand(program: Command): void {
  withExamples(program.command('help'), 'help seal', 'help plan sign')
    .description("list a command's options, with examples")
    .argument('[words...]', 'the command')
    .action((words: string[]) => {
      const below = (parent: Command, word: string) =>
        parent.commands.find((each) => each.name() === word) ?? parent.error(`unknown command '${word}'`);
      words.reduce(below, program).outputHelp();
    });
}

export function buildProgram(): Command {
  const program = new TrapsealCommand('trapseal')
    .description('Keep test sets sealed from the people and agents who build the systems under test.')
    .option('--json', 'print one JSON value on stdout')
    .option('--vault <dir>', 'the vault to use (default: $TRAPSEAL_VAULT, or ~/.trapseal)')
    .option('--passphrase-file <file>', 'read the passphrase from a file (or set $TRAPSEAL_PASSPHRASE)')
    .version(manifest.version, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .helpCommand(false)
    .exitOverride()
    .addHelpText('after', '\nNew here? "trapseal demo" walks through the whole ceremony on an example set.')
    .commandsGroup('Start here:');
  for (const addCommands of [addHelpCommand, ...commandGroups]) addCommands(program);
  for (const group of program.commands) group.helpCommand(false);
  return program;
}
