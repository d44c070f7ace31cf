import type { Command } from 'commander';
import { isRecord } from '../../base/json.ts';
import { count } from '../../base/text.ts';
import { action, type Cli } from '../action.ts';
import { withExamples } from '../help.ts';
import { fitted, readValue } from '../sealed-input.ts';
import { next } from '../terminal.ts';
import { cellLines, coverageWords, gridTable } from '../views/grid.ts';

const SHAPE = '[{part: steps, word: less, decision: dropped, reason: …}]';

interface GridFlags {
  decide?: string;
  questions?: boolean;
  show?: boolean;
}

async function decide(cli: Cli, draft: string, file: string): Promise<number> {
  const { decideCells } = await import('../../operations/draft-settings.ts');
  const { decisionsSchema } = await import('../../traps/settings.ts');
  const given = await readValue(file);
  const cells = await fitted(decisionsSchema, [(isRecord(given) && given.grid) || given].flat(), SHAPE);
  return (await cli.call(decideCells, { draft, cells })).decided;
}

export function addGridCommand(program: Command): void {
  withExamples(
    program.command('grid'),
    'grid triage --questions',
    'grid triage --decide - < decisions.yaml',
    'grid triage --show',
  )
    .summary('find traps by asking seven questions of each part of an input')
    .description('ask seven questions of each part of an input, and record what you decide')
    .argument('<name>', 'the draft')
    .option('--questions', "print every cell's question, and none of your decisions")
    .option('--decide <file>', `record decisions (kept, dropped or undecided) from YAML or JSON; - is stdin: ${SHAPE}`)
    .option('--show', 'print the decisions and their reasons, which will be sealed')
    .action(
      action(async (cli, draft: string, { decide: file, questions, show }: GridFlags) => {
        const decided = file === undefined ? undefined : await decide(cli, draft, file);
        const { showDraft } = await import('../../operations/drafts.ts');
        const { grid, sealed } = await cli.call(showDraft, { draft, details: questions || show });
        const shown = sealed?.cells.map((cell) =>
          show ? cell : { ...cell, decision: 'undecided' as const, reason: undefined },
        );
        const cells = show ? shown : shown?.map(({ decision, ...cell }) => cell);
        const step =
          grid.kept + grid.dropped + grid.undecided === 0
            ? `name each part of an input, or give a --template: ${cli.command`draft set ${draft} --part PART`}`
            : grid.undecided > 0
              ? `keep the cells that a design could get wrong, and drop the rest: ${cli.command`grid ${draft} --decide FILE`}`
              : `write a pair for each kept cell: ${cli.command`item add ${draft} FILE`}`;
        cli.print({ decided, grid, cells }, () => [
          decided !== undefined && `Recorded ${count(decided, 'decision')}.`,
          shown && shown.length > 0 && [shown.map(cellLines), '', show && [gridTable(shown), '']],
          `The grid has ${coverageWords(grid)}.`,
          next(step),
        ]);
      }),
    );
}
