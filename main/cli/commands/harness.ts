import type { Command } from 'commander';
import { count } from '../../base/text.ts';
import { action } from '../action.ts';
import { withExamples } from '../help.ts';
import { type OutputFlags, withOutput, withSet, withTableFile } from '../options.ts';
import { caution, next, shortPath, table } from '../terminal.ts';
import { printScorecard } from './run.ts';

export function addAdaptersCommand(program: Command): void {
  withOutput(withExamples(program.command('adapters'), 'adapters --out my-design'), 'a new folder', 'dir')
    .summary('write ready-made designs that call a model or a vendor')
    .description("write two ready-made designs: for a model's endpoint, and for a vendor's")
    .action(
      action(async (cli, flags: OutputFlags) => {
        const copied = await cli.call((await import('../../operations/harness.ts')).copyAdapters, flags);
        const command = 'node openai.mjs --url http://localhost:11434/v1 --model NAME';
        cli.print(copied, () => [
          `Wrote ${shortPath(copied.out)}.`,
          table(undefined, [
            ['openai.mjs', 'asks a model behind an OpenAI-compatible endpoint'],
            ['vendor.mjs', "forwards each input to a vendor's HTTP endpoint"],
          ]),
          next(`${cli.command`try SET ${flags.out} --allow-host localhost:11434`} -- ${command}`),
        ]);
      }),
    );
}

export function addHarnessCommands(program: Command): void {
  const inputs = withExamples(program.command('inputs'), 'inputs triage.trapset --for "Eval team" --out inputs.jsonl');
  withOutput(withSet(inputs), 'JSON lines of id and input, in plain text')
    .summary('write the inputs for an outside harness')
    .description('write the inputs for an outside harness; the ledger records a disclosure')
    .requiredOption('--for <name>', 'who will see them, model hosts included')
    .action(
      action(async (cli, set: string, flags: OutputFlags & { for: string }) => {
        const made = await cli.call((await import('../../operations/harness.ts')).inputs, { set, ...flags });
        cli.print(made, () => [
          `Wrote ${count(made.items, 'input')} to ${shortPath(made.out)}. The ledger records a disclosure to ${made.for}.`,
          caution("The file is plain text, and so are a harness's logs and caches. Delete them once you have scored."),
          made.templated > 0 &&
            caution(`promptfoo would rewrite ${count(made.templated, 'input')} with {{, {% or file:// in them.`),
          next(`run the harness, keeping each id, then: ${cli.command`score ${set} LOG --name NAME --out FILE`}`),
        ]);
      }),
    );

  const score = withExamples(
    program.command('score'),
    'score triage.trapset answers.csv --name rules --out rules.scorecard',
    'score triage.trapset logs/run.eval --name model --out model.scorecard --baseline',
  );
  withTableFile(withOutput(withSet(score), 'the scorecard'))
    .summary('score answers that were made elsewhere')
    .description('score answers made elsewhere: a table, or a log of Inspect AI, promptfoo or lm-eval')
    .argument('<answers>', 'the file; - reads rows from stdin')
    .requiredOption('--name <name>', "the design's name on the scorecard")
    .option('--id <column>', 'where the ids are (default: id)')
    .option('--answer <column>', "where the answers are; for Inspect, a scorer's name or completion")
    .option('--only <name>', 'which provider, prompt or filter to score, if the log holds several')
    .option('--skip-unknown', 'pass over rows whose id is not in the set')
    .option('--baseline', 'count it as a baseline')
    .action(
      action(async (cli, set: string, file: string, flags: OutputFlags & { name: string }) => {
        const card = await cli.call((await import('../../operations/harness.ts')).score, { set, file, ...flags });
        await printScorecard(cli, card, card.read.notes);
      }),
    );
}
