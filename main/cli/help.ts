import { styleText } from 'node:util';
import { type Argument, type Command, Help, type Option } from 'commander';

/** Names of commands are short, and need not line up with the options. */
const NAME_WIDTH = 13;
const WIDTH = 80;

const termOf = (argument: Argument): string => {
  const name = argument.name() + (argument.variadic ? '...' : '');
  return argument.required ? `<${name}>` : `[${name}]`;
};

/** Says what has to be given, in an order in which it can be typed. */
export function usageOf(command: Command): string {
  const path = command.parent?.parent ? `${command.parent.name()} ${command.name()}` : command.parent && command.name();
  const afterDashes = (argument: Argument) => argument.name() === 'command';
  return [
    'trapseal',
    path,
    command.commands.length > 0 && '<command>',
    command.registeredArguments.filter((argument) => !afterDashes(argument)).map(termOf),
    command.options.filter(({ mandatory }) => mandatory).map(({ flags }) => flags),
    '[options]',
    command.registeredArguments.filter(afterDashes).map((argument) => `-- ${termOf(argument)}`),
  ]
    .flat()
    .filter(Boolean)
    .join(' ');
}

export class CommandHelp extends Help {
  override showGlobalOptions = true;

  override commandUsage(command: Command): string {
    const usage = usageOf(command);
    return `Usage: ${usage}`.length > WIDTH ? usage.replace(' [options]', '\n        $&') : usage;
  }

  override commandDescription(command: Command): string {
    return asSentence(command.description());
  }

  override argumentTerm(argument: Argument): string {
    return termOf(argument);
  }

  override subcommandTerm(command: Command): string {
    return command.name();
  }

  override visibleOptions(command: Command): Option[] {
    return super.visibleOptions(command).filter(({ long }) => long !== '--help' || !command.parent);
  }

  override visibleGlobalOptions(command: Command): Option[] {
    if (command.commands.length > 0) return [];
    return super.visibleGlobalOptions(command).filter(({ long }) => long !== '--version');
  }

  /** Commander takes the colour out again where it is not wanted. */
  override styleTitle(title: string): string {
    return styleText('bold', title.replace('Global Options', 'For every command'), { validateStream: false });
  }

  override formatItem(term: string, width: number, description: string, helper: Help): string {
    return super.formatItem(term, /^[-<[]/.test(term) ? width : NAME_WIDTH, description, helper);
  }
}

export const asSentence = (text: string): string =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? '' : '.');

/** A long example goes on before an option, as it would in a shell. */
function exampleLines(example: string): string {
  const lines: string[] = [];
  for (const part of `  trapseal ${example}`.split(/ (?=--)/)) {
    const longer = `${lines.at(-1)} ${part}`;
    if (lines.length === 0) lines.push(part);
    else if (`${longer} \\`.length <= WIDTH) lines[lines.length - 1] = longer;
    else lines.push(`    ${part}`);
  }
  return lines.join(' \\\n');
}

/** Adds a part to the end of a command's help, set like those before it. */
export const withSection = (command: Command, title: string, body: () => string): Command =>
  command.addHelpText('after', ({ error }) => {
    const heading = styleText('bold', title, { stream: error ? process.stderr : process.stdout });
    return `\n${heading}\n${body()}`;
  });

export const withExamples = (command: Command, ...examples: string[]): Command =>
  withSection(command, 'Examples:', () => examples.map(exampleLines).join('\n'));
