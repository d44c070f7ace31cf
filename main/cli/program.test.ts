import { readFileSync } from 'node:fs';
import { split } from 'shlex';
import { expect, test } from 'vitest';
import { expectUnderstood } from '../../e2e/support/usage.ts';
import { buildProgram } from './program.ts';

const commandsOf = (parent) => parent.commands.flatMap((command) => [command, ...commandsOf(command)]);

function helpOf(command) {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text), getOutHelpWidth: () => 80 }).outputHelp();
  return help;
}

const examplesOf = (command) =>
  helpOf(command)
    .replaceAll(' \\\n', '')
    .match(/(?<=^ {2}trapseal ).*/gm) ?? [];

test('the help of every command has examples, says what each argument is, and fits 80 columns', () => {
  const program = buildProgram();
  for (const command of commandsOf(program)) {
    expect(examplesOf(command), command.name()).not.toEqual([]);
    expect(command.registeredArguments.filter(({ description }) => !description)).toEqual([]);
  }
  const lines = [program, ...commandsOf(program)].flatMap((command) => helpOf(command).split('\n'));
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
});

test('every example is understood, up to the moment when it would run', () => {
  for (const example of commandsOf(buildProgram()).flatMap(examplesOf)) expectUnderstood(example);
});

test('no command or option that was released is gone', () => {
  const pathOf = (command) => (command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name());
  const program = buildProgram();
  const present = new Map(
    [program, ...commandsOf(program)].map((each) => [pathOf(each), each.options.map(({ long }) => long)]),
  );
  for (const line of readFileSync(new URL('released.txt', import.meta.url), 'utf8')
    .trim()
    .split('\n')) {
    const [path, ...options] = line.split(/ (?=--)/);
    expect([...present.keys()]).toContain(path);
    expect(present.get(path), path).toEqual(expect.arrayContaining(options));
  }
});

test.each([
  ['sael', 'Unknown command "sael".', 'Did you mean seal?'],
  ['help plan sing', 'Unknown command "sing".', 'Add --help to list the commands.'],
  ['seal x --out y --quorom 2', 'Unknown option "--quorom".', 'Did you mean --quorum?'],
  ['try x.trapset', 'Missing required argument "dir".', 'Usage: trapseal try <set> <dir> [options] -- <command...>'],
])('the slip "%s" is a failure like any other', (line, message, hint) => {
  expect(() => buildProgram().parse(split(line), { from: 'user' })).toThrow(
    expect.objectContaining({ code: 'usage', message, hint }),
  );
});
