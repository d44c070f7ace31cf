import type { Command } from 'commander';
import { showDate } from '../../base/dates.ts';
import { count } from '../../base/text.ts';
import type { Outcome } from '../../traps/evidence.ts';
import { action, type Cli } from '../action.ts';
import { withExamples } from '../help.ts';
import { type PageFlags, pageNote, withPaging, withRun, withSet } from '../options.ts';
import { bold, caution, dim, facts, line, table } from '../terminal.ts';

type LookFlags = PageFlags & { disclose?: boolean };

const withLook = (command: Command): Command =>
  withPaging(command).option('--disclose', 'look, although you did not write the set; the ledger records it');

async function printAnswers(cli: Cli, input: LookFlags & { set: string; run: string; outcome?: Outcome }) {
  const answers = await cli.call((await import('../../operations/kept.ts')).runAnswers, input);
  const { attemptLines } = await import('../views/items.ts');
  cli.print(answers, () => [
    answers.rows.map((row) => [
      line(bold(row.id), dim(`  ${row.family}, repeat ${row.repeat}`)),
      attemptLines(row),
      '',
    ]),
    answers.total === 0 ? 'There are none.' : caution('This can quote sealed text. Keep it from designers.'),
    pageNote(answers),
  ]);
}

function addLookCommands(program: Command): void {
  withLook(withRun(withExamples(program.command('voids'), 'voids triage.trapset rules-v2')))
    .description("list a run's void attempts, with the design's stderr")
    .action(
      action((cli, set: string, run: string, flags: LookFlags) =>
        printAnswers(cli, { set, run, ...flags, outcome: 'void' }),
      ),
    );

  withLook(withRun(withExamples(program.command('answers'), 'answers triage.trapset rules-v2 --outcome missed')))
    .description("list a run's answers")
    .option('--outcome <outcome>', 'only handled, confidentlyWrong, missed or void')
    .action(action((cli, set: string, run: string, flags: LookFlags) => printAnswers(cli, { set, run, ...flags })));

  withLook(withSet(withExamples(program.command('items'), 'items triage.trapset --limit 5')))
    .description('list the sealed items of a set that you keep')
    .action(
      action(async (cli, set: string, flags: LookFlags) => {
        const items = await cli.call((await import('../../operations/kept.ts')).keptItems, { set, ...flags });
        const { itemLines } = await import('../views/items.ts');
        cli.print(items, () => [
          items.rows.map((item) => [itemLines(item), item.withdrawn && caution('  Withdrawn.'), '']),
          pageNote(items),
        ]);
      }),
    );
}

export function addKeptCommands(program: Command): void {
  withSet(withExamples(program.command('status'), 'status triage.trapset'))
    .description("show a kept set's runs, designers, budgets and cost")
    .action(
      action(async (cli, set: string) => {
        const status = await cli.call((await import('../../operations/kept.ts')).setStatus, { set });
        const { runsTable, setFacts } = await import('../views/files.ts');
        const costs = status.runs.filter(({ cost, tokens }) => cost || tokens);
        cli.print(status, () => [
          line(bold(status.title), status.unsealed ? ': unsealed' : ': sealed'),
          setFacts(status, {
            Burned: status.burned.map(({ family, cause }) => `${family} (${cause})`).join(', '),
            Withdrawn: status.withdrawn > 0 && count(status.withdrawn, 'item'),
          }),
          '',
          runsTable(status.runs),
          status.designers.length > 0 && [
            '',
            table(
              ['Designer', 'Fingerprint', 'Runs left'],
              status.designers.map((designer) => [designer.name, dim(designer.fingerprint), designer.runsLeft]),
            ),
          ],
          costs.length > 0 && [
            '',
            table(
              ['Design', 'Reported cost', 'Tokens'],
              costs.map(({ design, cost = 0, tokens = 0 }) => [design, cost, tokens]),
            ),
          ],
        ]);
      }),
    );

  withSet(withExamples(program.command('ledger'), 'ledger triage.trapset'))
    .description("list a kept set's signed history")
    .action(
      action(async (cli, set: string) => {
        const ledger = await cli.call((await import('../../operations/kept.ts')).setLedger, { set });
        cli.print(ledger, () =>
          table(
            ['Entry', 'When', 'What'],
            ledger.entries.map(({ seq, created, text }) => [seq, showDate(created), text]),
          ),
        );
      }),
    );

  withSet(withExamples(program.command('exposure'), 'exposure triage.trapset'))
    .summary('show who was told what')
    .description('show who was told what, and the most bits that their scorecards could carry')
    .action(
      action(async (cli, set: string) => {
        const found = await cli.call((await import('../../operations/kept.ts')).exposure, { set });
        cli.print(found, () =>
          found.parties.map(({ who, fingerprint = '', roles, told, bits, runsLeft }) => [
            line(bold(who), '  ', dim(fingerprint)),
            facts({
              Role: roles.join(', '),
              Told: told.join('; '),
              'Runs left': runsLeft,
              'Most bits': bits === 'unbounded' ? caution('unbounded: a run had a host, or no sandbox') : bits,
            }),
          ]),
        );
      }),
    );

  addLookCommands(program);
}
