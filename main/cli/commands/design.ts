import { basename, resolve } from 'node:path';
import type { Command } from 'commander';
import { join as shellJoin } from 'shlex';
import { count } from '../../base/text.ts';
import type { DesignListing } from '../../runs/design-folder.ts';
import { describePassRates } from '../../runs/tasks/pass-rates.ts';
import { action, type Cli, FAILED } from '../action.ts';
import { asksOf, askWords, type DesignFlags, withAsks, withPace } from '../design-options.ts';
import { withExamples, withSection } from '../help.ts';
import { type OutputFlags, withOutput } from '../options.ts';
import { caution, dim, facts, type Lines, next, shortPath, table } from '../terminal.ts';

const FILES_LISTED = 40;

const PROTOCOL = `  It reads {"id", "input"} as JSON on stdin, and prints
  {"answer", "confidence"?} or {"defer": true}. With a one-field form, plain
  text is the answer. On a task it starts in the task's "workspace", may be
  given "tools", and prints {"done": true} or {"defer": true}.`;

function clippedTable(header: string[], rows: (string | number)[][]): Lines {
  const more = rows.length - FILES_LISTED;
  return rows.length === 0
    ? []
    : [table(header, rows.slice(0, FILES_LISTED)), more > 0 && dim(`  and ${more} more, which --json lists`), ''];
}

const leftOutLines = (leftOut: DesignListing['leftOut']): Lines =>
  clippedTable(
    ['Left out', 'Why'],
    leftOut.map(({ path, reason }) => [path, reason]),
  );

const withDesign = (command: Command): Command =>
  withAsks(
    withSection(command, 'What a design does:', () => PROTOCOL)
      .argument('<set>', 'the sealed set')
      .argument('<dir>', "the design's folder")
      .argument('<command...>', 'what starts the design in that folder, after --'),
  );

function submitStep(cli: Cli, set: string, folder: string, command: string[], flags: DesignFlags): string {
  const name = basename(resolve(folder));
  const submit = cli.command`submit ${set} ${folder} --name ${name} --out ${name}.trapsub`;
  return `${submit} ${shellJoin([...askWords(flags), '--', ...command])}`;
}

export function addDesignCommands(program: Command): void {
  program.commandsGroup('For designers:');

  withPace(withDesign(withExamples(program.command('try'), 'try triage.trapset my-design -- node design.mjs')))
    .summary('run a design on the practice items')
    .description('run a design on the practice items, as a keeper would, with full output')
    .action(
      action(async (cli, set: string, folder: string, command: string[], flags: DesignFlags) => {
        const { tryDesign } = await import('../../operations/design.ts');
        const tried = await cli.call(tryDesign, { set, folder, command, ...flags, ...asksOf(flags) });
        const { attemptLines, itemLines } = await import('../views/items.ts');
        const { countsTable } = await import('../views/results.ts');
        const broke = tried.attempts.some(({ outcome }) => outcome === 'void');
        cli.print(
          tried,
          () => [
            tried.attempts.map((attempt) => [itemLines(attempt.item), attemptLines(attempt), '']),
            broke && leftOutLines(tried.leftOut),
            tried.attempts.length > 0
              ? tried.repeats.map(countsTable)
              : 'Nothing was seen to stop the design from starting. This set has no practice items, so go by its brief.',
            tried.passRates && ['', `  Tasks: ${describePassRates(tried.passRates)}`],
            next(broke ? 'make it answer every item, and try again.' : submitStep(cli, set, folder, command, flags)),
          ],
          broke ? FAILED : 0,
        );
      }),
    );

  const example = 'submit triage.trapset my-design --name rules-v2 --out rules.trapsub -- node design.mjs';
  withDesign(
    withOutput(withExamples(program.command('submit'), example), 'the submission').requiredOption(
      '--name <name>',
      "the design's name on scorecards",
    ),
  )
    .description('pack, sign and encrypt a design for the keeper')
    .action(
      action(
        async (
          cli,
          set: string,
          folder: string,
          command: string[],
          flags: DesignFlags & OutputFlags & { name: string },
        ) => {
          const { submit } = await import('../../operations/design.ts');
          const made = await cli.call(submit, { set, folder, command, ...flags, ...asksOf(flags) });
          cli.print(made, () => [
            clippedTable(
              ['Packed', 'Bytes'],
              made.files.map(({ path, bytes }) => [path, bytes]),
            ),
            leftOutLines(made.leftOut),
            `Wrote ${shortPath(made.out)}, with ${count(made.files.length, 'file')}.`,
            facts({
              'Folder hash': made.folderHash,
              'Git commit': made.git && `${made.git.commit}${made.git.dirty ? ', with changes' : ''}`,
            }),
            made.roles.length > 0 &&
              caution(`You are this set's ${made.roles.join(' and ')}, so it can run only as a baseline.`),
            next(
              made.roles.includes('keeper')
                ? cli.command`run ${flags.out} --baseline --out ${flags.name}.scorecard`
                : "send it to the set's keeper, who sends back a scorecard.",
            ),
          ]);
        },
      ),
    );
}
