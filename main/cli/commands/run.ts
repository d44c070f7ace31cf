import type { Command } from 'commander';
import { count } from '../../base/text.ts';
import type { handOutScorecard } from '../../operations/scorecard-file.ts';
import { action, type Cli, INCONCLUSIVE } from '../action.ts';
import { type DesignFlags, grantsOf, withGrants, withPace } from '../design-options.ts';
import { withExamples } from '../help.ts';
import { numeric, type OutputFlags, withOptionalOutput, withOutput, withRun } from '../options.ts';
import { labelled, next, shortPath } from '../terminal.ts';

interface RunFlags extends DesignFlags, OutputFlags {
  admit?: boolean;
  baseline?: boolean;
  repeats?: number;
  maxCost?: number;
}

type Handed = Awaited<ReturnType<typeof handOutScorecard>>;

export async function printScorecard(
  cli: Cli,
  card: Handed & { resumed?: boolean; runsLeft?: number },
  notes: string[] = [],
): Promise<void> {
  const { scorecardLines } = await import('../views/results.ts');
  const hasVoids = card.repeats.some(({ total }) => total.void > 0) && card.isolation !== 'external';
  cli.print(
    card,
    () => [
      card.resumed && 'Resumed a run that was cut short.',
      notes.length > 0 && [notes, ''],
      scorecardLines(card),
      hasVoids && [
        '',
        labelled(
          '',
          `The keeper can list the voids: ${cli.command`voids ${card.commit.slice(0, 12)} ${card.run.slice(0, 8)}`}`,
        ),
      ],
      card.runsLeft !== undefined && ['', `The designer has ${count(card.runsLeft, 'run')} left.`],
      card.out &&
        (card.purpose === 'designer'
          ? next(`send ${shortPath(card.out)} to the designer.`)
          : ['', `Wrote ${shortPath(card.out)}.`]),
    ],
    card.verdict === 'inconclusive' ? INCONCLUSIVE : 0,
  );
}

export function addRunCommands(program: Command): void {
  program.commandsGroup('For keepers:');

  withExamples(program.command('keep'), 'keep triage.trapset')
    .description('take a set that names you as its keeper into your vault')
    .argument('<set>', 'the sealed set')
    .action(
      action(async (cli, file: string) => {
        const set = await cli.call((await import('../../operations/seal.ts')).keep, { file });
        const { setFacts } = await import('../views/files.ts');
        cli.print(set, () => [
          `You now keep "${set.title}".`,
          setFacts(set),
          next(`give the file to designers, and run what they send: ${cli.command`run SUBMISSION --out FILE`}`),
        ]);
      }),
    );

  const examples = [
    'run rules.trapsub --out rules.scorecard --admit',
    'run model.trapsub --out model.scorecard --repeats 3 --allow-host localhost:11434',
  ];
  const run = withOutput(withExamples(program.command('run'), ...examples), 'the scorecard')
    .summary('run a submission in the sandbox, and score it')
    .description('run a submission in the sandbox and score it, or resume its unfinished run')
    .argument('<submission>', 'a .trapsub file')
    .option('--admit', 'admit its signer as a designer')
    .option('--baseline', 'count it as a baseline, which spends no budget')
    .option('--repeats <n>', 'ask every item this many times (default: 1)', numeric)
    .option('--max-cost <amount>', 'pause once the cost that the design reports reaches this', numeric);
  withPace(withGrants(run)).action(
    action(async (cli, submission: string, flags: RunFlags) => {
      const operations = await cli.load(() => import('../../operations/run.ts'));
      await printScorecard(cli, await cli.call(operations.run, { submission, ...flags, ...grantsOf(flags) }));
    }),
  );

  withOutput(
    withRun(withExamples(program.command('close'), 'close triage.trapset 3fa9c2d1 --out x.scorecard')),
    'the scorecard',
  )
    .summary('end a run that was cut short')
    .description('end a run that was cut short; what it had not answered is void')
    .action(
      action(async (cli, set: string, run: string, flags: OutputFlags) => {
        const { closeRun } = await import('../../operations/run.ts');
        await printScorecard(cli, await cli.call(closeRun, { set, run, ...flags }));
      }),
    );

  withOptionalOutput(
    withRun(withExamples(program.command('scorecard'), 'scorecard triage.trapset rules-v2 --out rules.scorecard')),
    'write it',
  )
    .description("show a run's scorecard, or write it again")
    .action(
      action(async (cli, set: string, run: string, flags: Partial<OutputFlags>) => {
        const { scorecard } = await import('../../operations/run.ts');
        await printScorecard(cli, await cli.call(scorecard, { set, run, ...flags }));
      }),
    );
}
