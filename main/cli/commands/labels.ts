import type { Command } from 'commander';
import { action } from '../action.ts';
import { withExamples } from '../help.ts';
import { withSet } from '../options.ts';

export function addLabelsCommand(program: Command): void {
  withSet(withExamples(program.command('labels'), 'labels jobs.trapset'))
    .summary('say of each task what its runs have shown')
    .description('label each task by its runs: separates nothing, catches the first attempt, or resists repair')
    .option('--disclose', 'as a keeper who has not seen the items, agree to have this look recorded')
    .action(
      action(async (cli, set: string, { disclose }: { disclose?: boolean }) => {
        const result = await cli.call((await import('../../operations/labels.ts')).taskLabels, { set, disclose });
        const { labelBlocks } = await import('../../audit/task-report.ts');
        const { flatten } = await import('../../audit/document/model.ts');
        const { blockLines } = await import('../document.ts');
        cli.print(result, () => blockLines(flatten(labelBlocks(result.tasks))));
      }),
    );
}
