import type { Command } from 'commander';
import { join as shellJoin } from 'shlex';
import { count } from '../../base/text.ts';
import type { OutputOf } from '../../operations/operation.ts';
import type { runStudy } from '../../operations/studies.ts';
import { describeGrants } from '../../runs/describe-run.ts';
import { amountOf } from '../../study/figures.ts';
import { action, type Cli, FAILED, INCONCLUSIVE } from '../action.ts';
import { type DesignFlags, grantsOf, withGrants, withPace } from '../design-options.ts';
import { printBlocks } from '../document.ts';
import { withExamples } from '../help.ts';
import { numeric, type OutputFlags, repeated, withOptionalOutput, withPlan } from '../options.ts';
import { facts, next, shortPath } from '../terminal.ts';

type Standing = OutputOf<typeof runStudy>;
type Name = string | undefined;

const operations = () => import('../../operations/studies.ts');

/** `plan` is the set and the plan as the user named them, quoted for a shell. */
function stepAfter(cli: Cli, plan: string, stage: Standing['stage'] | 'capped'): string {
  const run = `${cli.command`study run`} ${plan}`;
  const report = `${cli.command`report`} ${plan} --out report`;
  return {
    signed: run,
    practised: run,
    unfinished: `end it with "study stop", or resume it: ${run}`,
    capped: `it paused at the spending cap. End it with "study stop", or amend the plan to raise "cap", and then: ${run}`,
    'too few strata': `publish that: ${report}`,
    stopped: `publish its counts: ${report}`,
    finished: report,
  }[stage];
}

/** A run that comes back with a batch unfinished has met its cap. */
function printStanding(cli: Cli, set: string, plan: Name, standing: Standing, ran = false): void {
  const { stage, summary, unfinished, cap, blocks } = standing;
  const capped = unfinished && (ran || unfinished.cost >= cap);
  const step = stepAfter(
    cli,
    shellJoin(plan ? [set, plan] : [set]),
    capped ? 'capped' : unfinished ? 'unfinished' : stage,
  );
  const after = [
    blocks.length > 0 && '',
    summary,
    standing.laterBatches > 0 &&
      `It has ${count(standing.laterBatches, 'later batch', 'later batches')}, which the report shows apart.`,
    unfinished &&
      facts({
        'Unfinished batch': `${unfinished.stage}, ${unfinished.made} of ${unfinished.attempts} attempts`,
        'Reported cost': `${amountOf(unfinished.cost)} of a cap of ${amountOf(cap)}`,
        Contained: describeGrants(unfinished),
      }),
    next(step),
  ];
  const noVerdict = unfinished !== undefined || stage === 'too few strata' || stage === 'stopped';
  printBlocks(cli, standing, after, ran && noVerdict ? INCONCLUSIVE : 0);
}

interface RunFlags extends DesignFlags {
  practiceOnly?: boolean;
  modelVersion?: string;
  submission?: string[];
  admit?: boolean;
}

export function addStudyCommands(program: Command): void {
  const study = withExamples(
    program.command('study'),
    'study run jobs.trapset',
    'study status jobs.trapset',
  ).description("run a signed plan's arms; it spends no designer's budget");

  const run = withPlan(withExamples(study.command('run'), 'study run jobs.trapset --allow-host localhost:11434'))
    .description('run its practice runs and then its arms, or resume them')
    .option('--practice-only', 'stop after the practice runs, to see what the rules chose')
    .option('--model-version <text>', 'for the report')
    .option('--keep-voids', 'go on through a long row of voids, which otherwise pauses it as an outage')
    .option(
      '--submission <file>',
      "enter a designer's submission first, for a study of methods (may be repeated)",
      repeated,
    )
    .option('--admit', 'admit the signers of those submissions');
  withPace(withGrants(run)).action(
    action(async (cli, set: string, plan: Name, { submission: submissions, ...flags }: RunFlags) => {
      const { enterSubmissions, runStudy } = await operations();
      if (submissions) await cli.call(enterSubmissions, { set, submissions, admit: flags.admit });
      printStanding(cli, set, plan, await cli.call(runStudy, { set, plan, ...flags, ...grantsOf(flags) }), true);
    }),
  );

  withPlan(withExamples(study.command('status'), 'study status jobs.trapset'))
    .description('say where it stands, and list its voids')
    .action(
      action(async (cli, set: string, plan: Name) =>
        printStanding(cli, set, plan, await cli.call((await operations()).studyStatus, { set, plan })),
      ),
    );

  withPlan(withExamples(study.command('stop'), 'study stop jobs.trapset'))
    .summary('end an unfinished batch for good')
    .description('end an unfinished batch for good; a study that ends so gets no verdict')
    .action(
      action(async (cli, set: string, plan: Name) =>
        printStanding(cli, set, plan, await cli.call((await operations()).stopStudy, { set, plan })),
      ),
    );

  const batch = withPlan(
    withExamples(study.command('batch'), 'study batch jobs.trapset --model-version 2027-03 --seeds 201-240'),
  )
    .summary('add a later batch on new variants')
    .description('add a later batch on new variants, apart from the registered verdict')
    .requiredOption('--model-version <text>', 'the version of the model that answers now')
    .option('--seeds <list>', 'such as 201-240 (default: the lowest that are unused)')
    .option('--size <n>', "variants for each arm in each stratum (default: the plan's)", numeric);
  withPace(withGrants(batch)).action(
    action(async (cli, set: string, plan: Name, flags: DesignFlags & { modelVersion: string }) => {
      printStanding(
        cli,
        set,
        plan,
        await cli.call((await operations()).runLaterBatch, { set, plan, ...flags, ...grantsOf(flags) }),
        true,
      );
    }),
  );

  const rerun = withPlan(withExamples(study.command('rerun'), 'study rerun jobs.traprecord --sample 100'))
    .summary('after unsealing, make a sample of its attempts again')
    .description("after unsealing, make a random sample of its attempts again, and compare them with the keeper's")
    .option('--sample <n>', 'how many (default: 100)', numeric);
  withPace(withGrants(rerun)).action(
    action(async (cli, set: string, plan: Name, flags: DesignFlags) => {
      const found = await cli.call((await operations()).rerunStudy, { set, plan, ...flags, ...grantsOf(flags) });
      printBlocks(cli, found, [], found.differing === 0 ? 0 : FAILED);
    }),
  );

  withOptionalOutput(
    withPlan(withExamples(program.command('report'), 'report jobs.trapset', 'report jobs.traprecord --out report')),
    'write its files',
    'dir',
  )
    .summary("print or write a study's report")
    .description("print a study's report, or write it as HTML, Markdown, JSON and CSV")
    .option('--totals', 'after unsealing, still give totals only')
    .action(
      action(async (cli, set: string, plan: Name, { out, ...flags }: Partial<OutputFlags> & { totals?: boolean }) => {
        const { studyResults, writeStudyReport } = await operations();
        if (out === undefined) return printBlocks(cli, await cli.call(studyResults, { set, plan, ...flags }));
        const written = await cli.call(writeStudyReport, { set, plan, out, ...flags });
        printBlocks(cli, written, [
          '',
          `Wrote ${written.files.join(', ')} in ${shortPath(written.out)}.`,
          written.sealed && 'They hold totals only. The table of every attempt comes once the set is unsealed.',
        ]);
      }),
    );
}
