import type { Command } from 'commander';
import { count } from '../../base/text.ts';
import type { OutputOf } from '../../operations/operation.ts';
import type { runStudy } from '../../operations/studies.ts';
import { describeGrants } from '../../runs/describe-run.ts';
import { amountOf } from '../../study/figures.ts';
import {
  action,
  type Cli,
  FAILED,
  INCONCLUSIVE,
  numeric,
  type OutputFlags,
  repeated,
  withExamples,
} from '../action.ts';
import { type DesignFlags, grantsOf, withGrants, withPace } from '../design-options.ts';
import { printBlocks } from '../document.ts';
import { facts, next } from '../terminal.ts';
import { withPlan } from './plan.ts';

type Standing = OutputOf<typeof runStudy>;
type Name = string | undefined;

const operations = () => import('../../operations/studies.ts');

const NEXT_STEPS: Record<Standing['stage'], string> = {
  signed: 'trapseal study run SET',
  practised: 'trapseal study run SET',
  unfinished: 'resume it with "trapseal study run SET", or end it with "trapseal study stop SET".',
  'too few strata': 'publish that with: trapseal report SET --out FOLDER',
  stopped: 'publish its counts with: trapseal report SET --out FOLDER',
  finished: 'trapseal report SET --out FOLDER',
};

/** A run that comes back with a batch unfinished has met its cap. */
function printStanding(cli: Cli, standing: Standing, ran = false): void {
  const { stage, summary, unfinished, cap, blocks } = standing;
  const capped = unfinished && (ran || unfinished.cost >= cap);
  const step = capped
    ? 'it paused at the spending cap. Amend the plan to raise "cap" and run it again, or: trapseal study stop SET'
    : NEXT_STEPS[unfinished ? 'unfinished' : stage];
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
    'study run jobs.trapset --allow-host localhost:11434',
    'study status jobs.trapset',
    'study batch jobs.trapset --model-version 2027-03 --seeds 201-240',
  ).description("run a signed plan's arms; it spends no designer's budget");

  const run = withPlan(study.command('run'))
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
      printStanding(cli, await cli.call(runStudy, { set, plan, ...flags, ...grantsOf(flags) }), true);
    }),
  );

  withPlan(study.command('status'))
    .description('say where it stands, and list its voids')
    .action(
      action(async (cli, set: string, plan: Name) =>
        printStanding(cli, await cli.call((await operations()).studyStatus, { set, plan })),
      ),
    );

  withPlan(study.command('stop'))
    .description('end an unfinished batch for good; a study that ends so gets no verdict')
    .action(
      action(async (cli, set: string, plan: Name) =>
        printStanding(cli, await cli.call((await operations()).stopStudy, { set, plan })),
      ),
    );

  const batch = withPlan(study.command('batch'))
    .description('add a later batch on new variants, apart from the registered verdict')
    .requiredOption('--model-version <text>', 'the version of the model that answers now (required)')
    .option('--seeds <list>', 'such as 201-240 (default: the lowest that are unused)')
    .option('--size <n>', "variants for each arm in each stratum (default: the plan's)", numeric);
  withPace(withGrants(batch)).action(
    action(async (cli, set: string, plan: Name, flags: DesignFlags & { modelVersion: string }) => {
      printStanding(
        cli,
        await cli.call((await operations()).runLaterBatch, { set, plan, ...flags, ...grantsOf(flags) }),
        true,
      );
    }),
  );

  const rerun = withPlan(study.command('rerun'))
    .description("after unsealing, make a random sample of its attempts again, and compare them with the keeper's")
    .option('--sample <n>', 'how many (default: 100)', numeric);
  withPace(withGrants(rerun)).action(
    action(async (cli, set: string, plan: Name, flags: DesignFlags) => {
      const found = await cli.call((await operations()).rerunStudy, { set, plan, ...flags, ...grantsOf(flags) });
      printBlocks(cli, found, [], found.differing === 0 ? 0 : FAILED);
    }),
  );

  withPlan(withExamples(program.command('report'), 'report jobs.trapset', 'report jobs.traprecord --out report'))
    .description("print a study's report, or write it as HTML, Markdown, JSON and CSV")
    .option('--out <folder>', 'write its files')
    .option('--force', 'replace what is already there')
    .option('--totals', 'after unsealing, still give totals only')
    .action(
      action(async (cli, set: string, plan: Name, { out, ...flags }: Partial<OutputFlags> & { totals?: boolean }) => {
        const { studyResults, writeStudyReport } = await operations();
        if (out === undefined) return printBlocks(cli, await cli.call(studyResults, { set, plan, ...flags }));
        const written = await cli.call(writeStudyReport, { set, plan, out, ...flags });
        printBlocks(cli, written, [
          '',
          `Wrote ${written.files.join(', ')} in ${written.out}.`,
          written.sealed && 'They hold totals only. The table of every attempt comes once the set is unsealed.',
        ]);
      }),
    );
}
