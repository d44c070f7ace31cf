import type { Command } from 'commander';
import { count } from '../../base/text.ts';
import type { OutputOf } from '../../operations/operation.ts';
import type { probeDraft } from '../../operations/probe.ts';
import { describeTrial } from '../../traps/probe-words.ts';
import { action, FAILED, INCONCLUSIVE } from '../action.ts';
import { withExamples } from '../help.ts';
import { repeated } from '../options.ts';
import { bad, bold, caution, dim, good, type Lines, line, next, quoted, table } from '../terminal.ts';

type Probed = OutputOf<typeof probeDraft>['tasks'][number];

interface Options {
  task?: string[];
  pending?: boolean;
  show?: boolean;
  allowOracles?: boolean;
  unsandboxed?: boolean;
}

const VERDICTS = {
  passed: { style: good, mark: '✓', exit: 0 },
  failed: { style: bad, mark: '✗', exit: FAILED },
  inconclusive: { style: caution, mark: '?', exit: INCONCLUSIVE },
};

const nameOf = ({ role, name }: Probed['references'][number]): string => (name ? `${role}: ${name}` : role);

function taskLines({ task, verdict, references, problems, warnings, toolchain, variants }: Probed): Lines {
  const rows = table(
    undefined,
    references.map((trial) => {
      const { style, mark } = VERDICTS[trial.verdict];
      const why = trial.verdict === 'passed' ? '' : trial.example.reason;
      return [style(mark), nameOf(trial), describeTrial(trial), dim(why)];
    }),
  );
  const about = [variants > 1 && count(variants, 'variant'), toolchain].filter(Boolean).join('; ');
  return [
    line(bold(task), '  ', VERDICTS[verdict].style(verdict), '  ', dim(about)),
    rows,
    references.map((trial) => trial.example.output !== '' && [dim(`  ${nameOf(trial)}`), quoted(trial.example.output)]),
    problems.map(({ message, fix, output }) => [line('  ', bad(message), ' ', fix), output && quoted(output)]),
    warnings.map(({ message, fix }) => line('  ', caution('warning: '), message, ' ', dim(fix))),
    '',
  ];
}

export function addProbeCommand(program: Command): void {
  withExamples(program.command('probe'), 'probe jobs', 'probe jobs --task renewals --show', 'probe jobs --pending')
    .summary("try each task's oracle on its reference solutions")
    .description(
      "Try each task's oracle on its reference solutions: the correct ones must pass, and all others fail. Exits with 0 if they do, 1 if not, and 3 if something hung or broke.",
    )
    .argument('<name>', 'the draft')
    .option('--task <id>', 'only this task; may be repeated', repeated)
    .option('--pending', 'leave out the tasks that have passed and were not edited since')
    .option('--show', "print the references' names and the oracles' output, which can quote sealed text")
    .option('--allow-oracles', 'give the oracles the hosts, folders, variables or freedom that they ask for')
    .option('--unsandboxed', 'run everything without a sandbox, where none works')
    .action(
      action(async (cli, draft: string, { task, show, ...options }: Options) => {
        const operations = await import('../../operations/probe.ts');
        const result = await cli.call(operations.probeDraft, { draft, tasks: task, details: show, ...options });
        const { tasks, verdict, skipped } = result;
        const sums = Object.keys(VERDICTS).map(
          (each) => `${tasks.filter((one) => one.verdict === each).length} ${each}`,
        );
        const step =
          verdict === 'passed'
            ? cli.command`check ${draft}`
            : `put that right, then probe again with --pending${show ? '.' : '; --show prints what the oracles said.'}`;
        cli.print(
          result,
          () => [
            tasks.map(taskLines),
            `Probed ${count(tasks.length, 'task')}: ${sums.join(', ')}.${skipped > 0 ? ` ${skipped} had passed already.` : ''}`,
            next(step),
          ],
          VERDICTS[verdict].exit,
        );
      }),
    );
}
