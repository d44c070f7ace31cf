import type { Command } from 'commander';
import { count } from '../../base/text.ts';
import type { DesignListing } from '../../runs/design-folder.ts';
import { describePassRates } from '../../runs/tasks/pass-rates.ts';
import { action, FAILED, type OutputFlags, withExamples, withOutput } from '../action.ts';
import { asksOf, type DesignFlags, withAsks, withPace } from '../design-options.ts';
import { caution, dim, facts, type Lines, next, table } from '../terminal.ts';

const FILES_LISTED = 40;

const PROTOCOL = `
A design reads {"id", "input"} as JSON on stdin, and prints {"answer", "confidence"?} or {"defer": true}.
With a one-field form, plain text is the answer.
On a task it starts in the task's "workspace", may be given "tools", and prints {"done": true} or {"defer": true}.`;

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
    command
      .argument('<set>', 'the sealed set')
      .argument('<dir>', "the design's folder")
      .argument('<command...>', 'what starts the design in that folder, after --')
      .addHelpText('after', PROTOCOL),
  );

export function addDesignCommands(program: Command): void {
  program.commandsGroup('For designers:');

  withPace(withDesign(withExamples(program.command('try'), 'try triage.trapset my-design -- node design.mjs')))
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
            next(
              broke
                ? 'make it answer every item, and try again.'
                : 'trapseal submit SET DIR --name NAME --out FILE -- COMMAND',
            ),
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
            `Wrote ${made.out}, with ${count(made.files.length, 'file')}.`,
            facts({
              'Folder hash': made.folderHash,
              'Git commit': made.git && `${made.git.commit}${made.git.dirty ? ', with changes' : ''}`,
            }),
            made.roles.length > 0 &&
              caution(`You are this set's ${made.roles.join(' and ')}, so it can run only as a baseline.`),
            next(
              made.roles.includes('keeper')
                ? 'trapseal run FILE --baseline --out FILE'
                : "send it to the set's keeper, who sends back a scorecard.",
            ),
          ]);
        },
      ),
    );
}
