import { join } from 'node:path';
import type { Command } from 'commander';
import { showDate } from '../../base/dates.ts';
import { count } from '../../base/text.ts';
import type { OutputOf } from '../../operations/operation.ts';
import type { testDay } from '../../operations/test-day.ts';
import { action, type Cli, FAILED } from '../action.ts';
import { type DesignFlags, grantsOf, withGrants, withPace } from '../design-options.ts';
import { withExamples } from '../help.ts';
import { numeric, type OutputFlags, withOutput, withRun } from '../options.ts';
import { bad, bold, caution, dim, facts, good, type Lines, line, next, shortPath, table } from '../terminal.ts';
import { person } from '../views/people.ts';

const operations = () => import('../../operations/test-day.ts');

const EARLY = 'why it is done before the opening date; the report shows this';

function holdingLines(
  cli: Cli,
  { set, record, holders, sharesInHand, scorecards, canUnseal }: OutputOf<typeof testDay>,
): Lines {
  return [
    bold(set.title),
    facts({
      'Commit hash': set.commit,
      'Not before': set.opens && showDate(set.opens),
      Record: record ? `${count(record.entries, 'entry', 'entries')}, of ${showDate(record.created)}` : 'none yet',
      Scorecards: scorecards,
      Shares: set.quorum > 0 && `${sharesInHand} in hand, of the ${set.quorum} needed`,
    }),
    table(
      undefined,
      holders.map((holder) => [holder.inHand ? good('✓ in hand') : dim('– not yet'), person(holder)]),
    ),
    next(
      canUnseal
        ? cli.command`unseal ${set.commit.slice(0, 12)} --out opened`
        : `ask the other reviewers for their shares, and add each: ${cli.command`hold FILE`}`,
    ),
  ];
}

function addHoldingCommands(program: Command): void {
  withExamples(program.command('sets'), 'sets', 'sets 3fa9c2d1')
    .summary('list the sets in your vault')
    .description('list the sets in your vault, or show what you hold of one')
    .argument('[set]', '8 or more digits of a commit hash')
    .action(
      action(async (cli, set: string | undefined) => {
        const { listSets, testDay } = await operations();
        if (set !== undefined) {
          const held = await cli.call(testDay, { set });
          return cli.print(held, () => holdingLines(cli, held));
        }
        const { sets } = await cli.call(listSets, {});
        const rows = sets.map(({ commit, title, items, roles, opened }) => [
          commit.slice(0, 12),
          title,
          items,
          roles.join(', '),
          opened ? 'unsealed' : 'sealed',
        ]);
        cli.print({ sets }, () =>
          sets.length > 0
            ? table(['Commit', 'Title', 'Items', 'You are', 'State'], rows)
            : ['This vault holds no set.'],
        );
      }),
    );

  withExamples(program.command('hold'), 'hold triage.traprecord a.trapshare rules.scorecard')
    .summary('check and keep a record, shares and scorecards')
    .description('check a record, shares and scorecards as they come, and keep them for test day')
    .argument('<files...>', 'records, shares and scorecards')
    .action(
      action(async (cli, files: string[]) => {
        const held = await cli.call((await operations()).hold, { files });
        cli.print(held, () => holdingLines(cli, held));
      }),
    );
}

function addRerunCommand(program: Command): void {
  const rerun = withRun(withExamples(program.command('rerun'), 'rerun triage.traprecord rules-v2'))
    .summary('run a submission again, and list the answers that differ')
    .description('run a submission of an unsealed record again, and list the answers that differ')
    .option('--limit <n>', 'how many to list (default: 100)', numeric);
  withPace(withGrants(rerun)).action(
    action(async (cli, set: string, run: string, flags: DesignFlags) => {
      const opened = await import('../../operations/opened.ts');
      const found = await cli.call(opened.rerun, { set, run, ...flags, ...grantsOf(flags) });
      const { attemptLines } = await import('../views/items.ts');
      const asked = count(found.items, 'answer');
      cli.print(
        found,
        () => [
          found.differences.map(({ id, family, recorded, now }) => [
            line(bold(id), dim(`  ${family}`)),
            recorded.map((attempt) => attemptLines(attempt, 'recorded  ')),
            attemptLines(now, 'now       '),
            '',
          ]),
          found.differing === 0
            ? good(`All ${asked} of "${found.design}" are as the keeper recorded them.`)
            : caution(`${found.differing} of ${asked} differ from the record. A design that uses chance can do that.`),
        ],
        found.differing === 0 ? 0 : FAILED,
      );
    }),
  );
}

export function addTestDayCommands(program: Command): void {
  program.commandsGroup('For reviewers:');
  addHoldingCommands(program);

  const release = withExamples(
    program.command('release'),
    'release triage.trapset --to opener.trapid --out a.trapshare',
  );
  withOutput(release, 'the share, which only that person can use')
    .description('hand your share of the key to whoever will open the set')
    .argument('<set>', 'the set or its record')
    .requiredOption('--to <id>', 'someone whom the set names: an identity file, a name or a fingerprint')
    .option('--early <reason>', EARLY)
    .action(
      action(async (cli, set: string, flags: OutputFlags & { to: string; early?: string }) => {
        const share = await cli.call((await operations()).release, { set, ...flags });
        cli.print(share, () => [
          'Released your share.',
          facts({ To: person(share.to) }),
          next(`send them ${shortPath(share.out)}.`),
        ]);
      }),
    );

  const examples = [
    'unseal triage.traprecord a.trapshare *.scorecard --out opened',
    'unseal triage.trapset --out opened',
  ];
  withOutput(withExamples(program.command('unseal'), ...examples), 'where the items and the report go', 'dir')
    .description('open a set, verify it, and judge every run again')
    .argument('<record>', 'a record, a set, or the commit hash of what you hold')
    .argument('[files...]', "other reviewers' shares, and scorecards or earlier records to hold the ledger against")
    .option('--commit <hash>', 'the commit hash that you expect')
    .option('--early <reason>', EARLY)
    .action(
      action(async (cli, set: string, files: string[], flags: OutputFlags & { commit?: string; early?: string }) => {
        const opened = await cli.call((await cli.load(operations)).unseal, { set, files, ...flags });
        const { runsTable } = await import('../views/files.ts');
        const { checklistLines } = await import('../views/results.ts');
        cli.print(
          opened,
          () => [
            line('Unsealed ', bold(opened.set.title), `: ${count(opened.set.items, 'item')}.`),
            '',
            checklistLines(opened.checks),
            opened.runs.length > 0 && ['', runsTable(opened.runs)],
            '',
            !opened.ok && bad('A check failed. Do not rely on the results until that is explained.'),
            `Wrote items.jsonl, attempts.csv, report.html and key.txt to ${flags.out}, in plain text.`,
            next(`open ${join(flags.out, 'report.html')}, which has each answer beside its right handling.`),
          ],
          opened.ok ? 0 : FAILED,
        );
      }),
    );

  addRerunCommand(program);
}
