import type { Command } from 'commander';
import { COUNT_COLUMNS, countCells } from '../../audit/count-rows.ts';
import { count } from '../../base/text.ts';
import type { demo } from '../../operations/example.ts';
import type { OutputOf } from '../../operations/operation.ts';
import { action, FAILED } from '../action.ts';
import { withExamples } from '../help.ts';
import { type OutputFlags, withOptionalOutput } from '../options.ts';
import { bold, caution, dim, type Lines, next, shortPath, table } from '../terminal.ts';

async function storyLines({ set, practice, scorecards, checks, items, out }: OutputOf<typeof demo>): Promise<Lines> {
  const { familyTable } = await import('../views/files.ts');
  const { itemLines } = await import('../views/items.ts');
  const { checklistLines, outcomeMark, outOf } = await import('../views/results.ts');
  const step = (title: string, text: string): Lines => [bold(title), `  ${text}`, ''];
  const rows = scorecards.flatMap(({ design, verdict, repeats }) =>
    repeats.map(({ total, pairs }) => [design, ...countCells(total).slice(1), outOf(pairs), verdict]),
  );
  const pair = items.filter(({ item }) => item.pair !== undefined).slice(0, 2);
  return [
    step(
      '1. The sealer seals',
      `"${set.title}" has ${count(set.items, 'item')}. They are now encrypted and committed to by the hash ${set.commit}. A designer sees a brief, ${count(set.practice.length, 'practice item')} and this:`,
    ),
    familyTable(set),
    '',
    step(
      '2. The designer tries and submits',
      `The careful design handles ${practice?.handled} of the ${practice?.items} practice items. Four designs go in: ${scorecards.map(({ design, about }) => `"${design}" ${about}`).join('; ')}.`,
    ),
    step('3. The keeper runs them', 'Each gets a signed scorecard of counts, and nothing of the items.'),
    table(['Design', ...COUNT_COLUMNS.slice(1), 'Pairs', 'Verdict'], rows),
    scorecards.some(({ isolation }) => isolation !== 'sandbox') &&
      caution('  No sandbox works here, so these example designs ran without one.'),
    '',
    step('4. The reviewers unseal', 'Two shares open the set, and every run is judged again from its transcript.'),
    checklistLines(checks.map(({ detail, ...check }) => (check.result === 'pass' ? check : { ...check, detail }))),
    '',
    step('5. Now the items can be read', 'This pair differs in one thing, which flips the right handling.'),
    pair.map(({ item, attempts }) => [
      itemLines(item),
      table(
        undefined,
        attempts
          .flat()
          .map(({ outcome, answer }, at) => [scorecards[at]?.design ?? '', outcomeMark(outcome), dim(answer)]),
      ),
      '',
    ]),
    out
      ? `The files are in ${shortPath(out)}. Open report.html there.`
      : 'Add --out DIR to keep the files and the report.',
    next('make an identity of your own: trapseal init --name NAME'),
  ];
}

export function addDemoCommand(program: Command): void {
  withOptionalOutput(
    withExamples(program.command('demo'), 'demo', 'demo --out tour'),
    'keep the files that change hands, and the report',
    'dir',
  )
    .summary('go through the whole ceremony on an example set')
    .description('go through the whole ceremony on an example set, in throw-away vaults')
    .action(
      action(async (cli, flags: Partial<OutputFlags>) => {
        const story = await cli.call((await import('../../operations/example.ts')).demo, flags);
        const lines = await storyLines(story);
        cli.print(story, () => lines, story.ok ? 0 : FAILED);
      }),
    );
}
