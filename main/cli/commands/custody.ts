import type { Command } from 'commander';
import { count } from '../../base/text.ts';
import { action } from '../action.ts';
import { withExamples } from '../help.ts';
import { type OutputFlags, type ReasonFlags, withOutput, withReason, withSet } from '../options.ts';
import { readText } from '../sealed-input.ts';
import { caution, next, shortPath } from '../terminal.ts';

const operations = () => import('../../operations/custody.ts');

export function addCustodyCommands(program: Command): void {
  const reveal = withExamples(program.command('reveal'), 'reveal triage.trapset --family tone --out tone.trapreveal');
  withOutput(withSet(reveal), 'the family in plain text, with its proofs')
    .summary('open one family to everyone, with proofs')
    .description('open one family to everyone, with proofs; it is burned from then on')
    .requiredOption('--family <name>', 'the family')
    .action(
      action(async (cli, set: string, flags: OutputFlags & { family: string }) => {
        const made = await cli.call((await operations()).reveal, { set, ...flags });
        cli.print(made, () => [
          `Wrote the ${count(made.items, 'item')} of "${made.family}" to ${shortPath(made.out)}. The family is now burned.`,
          next(`anyone can check them against the commit hash: ${cli.command`verify ${flags.out}`}`),
        ]);
      }),
    );

  withSet(withExamples(program.command('burn'), 'burn triage.trapset --family tone --cause leaked'))
    .summary('mark a family as taught or leaked')
    .description('mark a family as no longer unseen, so that it is totalled apart')
    .requiredOption('--family <name>', 'the family')
    .requiredOption('--cause <cause>', 'taught or leaked')
    .action(
      action(async (cli, set: string, flags: { family: string; cause: 'taught' | 'leaked' }) => {
        const done = await cli.call((await operations()).burn, { set, ...flags });
        cli.print(done, () => [`"${done.family}" is burned. Later scorecards and reports total it apart.`]);
      }),
    );

  withReason(
    withSet(withExamples(program.command('erratum'), 'erratum triage.trapset --item tone-2 < reason.txt')),
    'why; it stays sealed',
  )
    .description('withdraw an item that was found to be wrong')
    .requiredOption('--item <id>', "the item's id")
    .action(
      action(async (cli, set: string, flags: ReasonFlags & { item: string }) => {
        const done = await cli.call((await operations()).erratum, {
          set,
          item: flags.item,
          reason: await readText(flags.reasonFile),
        });
        cli.print(done, () => ['Withdrew the item. Results are now given with and without it.']);
      }),
    );

  withOutput(
    withSet(withExamples(program.command('record'), 'record triage.trapset --out triage.traprecord')),
    'the record',
  )
    .summary('write all that reviewers need for test day')
    .description('write the set, ledger, submissions and transcripts for reviewers')
    .action(
      action(async (cli, set: string, flags: OutputFlags) => {
        const made = await cli.call((await operations()).record, { set, ...flags });
        cli.print(made, () => [
          `Wrote ${shortPath(made.out)}, with ${count(made.runs, 'run')}. Items and answers in it are still sealed.`,
          made.unended > 0 &&
            caution(`Reviewers will see ${count(made.unended, 'run')} without an end. Resume or close first.`),
          next('send it to the reviewers, who open it with: trapseal unseal RECORD SHARE… --out DIR'),
        ]);
      }),
    );
}
