import type { Command } from 'commander';
import { showDate } from '../../base/dates.ts';
import { TrapsealError } from '../../base/errors.ts';
import { action, type Cli } from '../action.ts';
import { printBlocks } from '../document.ts';
import { withExamples } from '../help.ts';
import { numeric, type OutputFlags, repeated, withOptionalOutput, withSet } from '../options.ts';
import { bold, facts, line, next, shortPath } from '../terminal.ts';

const operations = () => import('../../operations/baselines.ts');
const views = () => import('../views/baselines.ts');

type Saving = Partial<OutputFlags>;

const baselineStep = (cli: Cli): string =>
  `run each design that you already have: ${cli.command`run SUBMISSION --baseline --repeats 3 --out FILE`}`;

function addSurvey(program: Command): void {
  const command = withExamples(
    program.command('baselines'),
    'baselines triage.trapset',
    'baselines triage.trapset --run rules --run rules-v2 --out baselines.html',
  )
    .description('set designs side by side, and say what the set can measure')
    .option('--run <run>', "only this run, by its id or its design's name; repeat it", repeated);
  withOptionalOutput(withSet(command), 'also write it as an HTML page, or as Markdown to a .md file').action(
    action(async (cli, set: string, { run: runs, out, force }: Saving & { run?: string[] }) => {
      const [{ baselines, showBar, writeBaselines }, { surveyLines }] = await Promise.all([operations(), views()]);
      const written = out === undefined ? undefined : await cli.call(writeBaselines, { set, runs, out, force });
      const { blocks, ...survey } = await cli.call(baselines, { set, runs });
      const { signed, proposed, unsealed } = await cli.call(showBar, { set });
      const step = proposed ? `before the next design comes in: ${cli.command`bar ${set} --sign`}` : baselineStep(cli);
      cli.print({ ...survey, bar: signed?.bar, proposedBar: proposed?.bar, ...written }, () => [
        surveyLines({ ...survey, blocks }),
        (signed ?? proposed) && ['', bold('The bar'), facts({ Signed: signed?.words, Proposed: proposed?.words })],
        written && ['', `Wrote ${shortPath(written.out)}.`],
        !signed && !unsealed && next(step),
      ]);
    }),
  );
}

interface BarFlags extends Saving {
  sign?: boolean;
  handled?: number;
  pairs?: number;
  mostWrong?: number;
}

function addBar(program: Command): void {
  const command = withExamples(
    program.command('bar'),
    'bar triage.trapset',
    'bar triage.trapset --sign --out triage.trapbar',
    'bar triage.trapset --sign --handled 18 --pairs 7 --most-wrong 2',
  )
    .summary('propose and sign the bar that designs should meet')
    .description('propose a bar from the baselines, sign it into the ledger, and hand it to designers')
    .option('--sign', 'sign the proposed bar, or your own; it holds for designs that come in after it')
    .option('--handled <n>', 'your own bar: the fewest items handled', numeric)
    .option('--pairs <n>', 'and the fewest pairs', numeric)
    .option('--most-wrong <n>', 'and the most confidently wrong or void', numeric);
  withOptionalOutput(withSet(command), "write the signed bar with the baselines' counts, for designers").action(
    action(async (cli, set: string, { sign, handled, pairs, mostWrong, out, force }: BarFlags) => {
      if (!sign && (handled ?? pairs ?? mostWrong) !== undefined) {
        throw new TrapsealError('usage', 'A bar of your own counts only once it is signed.', 'Add --sign.');
      }
      const { setBar, showBar, writeBar } = await operations();
      if (out !== undefined) (await import('../../base/output.ts')).checkFileDestination({ out, force });
      const standing = sign
        ? await cli.call(setBar, { set, handled, pairs, mostConfidentlyWrong: mostWrong })
        : await cli.call(showBar, { set });
      const written = out === undefined ? undefined : await cli.call(writeBar, { set, out, force });
      const { signed, proposed } = standing;
      cli.print({ ...standing, ...written }, () => [
        signed ? line(bold('The bar: '), signed.words, '.') : 'No bar is signed.',
        signed &&
          `  Signed on ${showDate(signed.created)} as ledger entry ${signed.seq}, for designs that come in after it.`,
        proposed &&
          proposed.words !== signed?.words && [line(bold('Proposed: '), proposed.words, '.'), `  ${proposed.reason}`],
        written && `Wrote ${shortPath(written.out)}. It holds names and counts only: send it to designers.`,
        signed && !written && next(`write it for designers: ${cli.command`bar ${set} --out FILE.trapbar`}`),
        !signed && next(proposed ? cli.command`bar ${set} --sign` : baselineStep(cli)),
      ]);
    }),
  );
}

function addVersus(program: Command): void {
  withSet(
    withExamples(
      program.command('versus'),
      'versus triage.trapset rules-v2 rules',
      'versus a.trapset v2 v1 --also b.trapset',
    ),
  )
    .summary('compare two designs, with an exact test and an interval')
    .description('compare two designs with a paired exact test and an interval')
    .argument('<first>', "a design's name, or the start of a run's id")
    .argument('<second>', 'the one to compare it with')
    .option('--also <set>', 'pool their runs on another set that you keep; repeat it', repeated)
    .action(
      action(async (cli, set: string, first: string, second: string, { also }: { also?: string[] }) => {
        printBlocks(cli, await cli.call((await operations()).versus, { set, first, second, also }));
      }),
    );
}

export function addBaselineCommands(program: Command): void {
  addSurvey(program);
  addBar(program);
  addVersus(program);
}
