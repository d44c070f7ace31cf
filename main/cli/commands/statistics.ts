import { type Command, Option } from 'commander';
import type { InputOf } from '../../operations/operation.ts';
import type * as statistics from '../../operations/statistics.ts';
import { action } from '../action.ts';
import { printBlocks } from '../document.ts';
import { withExamples } from '../help.ts';
import { numeric, repeated, withTableFile } from '../options.ts';

type CompareOptions = Omit<InputOf<typeof statistics.compareArms>, 'file' | 'arms'> & { arms: string };

export function addStatisticsCommands(program: Command): void {
  withTableFile(
    withExamples(program.command('compare'), 'compare attempts.csv --measure trapped --arms C,A --by stratum'),
  )
    .description('compare two arms on a 0/1 column of any table')
    .argument('<file>', 'a table with a row for each attempt (- is stdin)')
    .requiredOption('--measure <column>', 'the column that holds 0 or 1')
    .requiredOption('--arms <A,B>', 'the arms: A against B')
    .option('--by <column>', 'the column that names the strata (may be repeated)', repeated)
    .option('--arm-column <column>', 'the column that names the arm', 'arm')
    .action(
      action(async (cli, file: string, options: CompareOptions) => {
        const { compareArms } = await import('../../operations/statistics.ts');
        const arms = options.arms.split(',') as [string, string];
        printBlocks(cli, await cli.call(compareArms, { ...options, file, arms }));
      }),
    );

  withExamples(
    program.command('power'),
    'power --from 40% --to 20%',
    'power --from 40% --to 20% --test paired --size 120',
  )
    .description('work out how many variants each arm of a study needs')
    .requiredOption('--from <rate>', 'the rate without the treatment, such as 40%')
    .requiredOption('--to <rate>', 'the rate with it')
    .option('--power <share>', 'the chance of finding that change (default: 80%)')
    .option('--alpha <level>', 'the level of the test (default: 0.05)')
    .option('--sides <n>', '1 or 2 (default: 2)', numeric)
    .addOption(new Option('--test <name>', 'the test (default: fisher)').choices(['fisher', 'paired']))
    .option(
      '--correlation <r>',
      "for the paired test: how the arms' results on a variant go together (default: 0)",
      numeric,
    )
    .option('--size <n>', 'also give the exact power at this size', numeric)
    .action(
      action(async (cli, options: InputOf<typeof statistics.calculatePower>) => {
        const { calculatePower } = await import('../../operations/statistics.ts');
        printBlocks(cli, await cli.call(calculatePower, options));
      }),
    );
}
