import type { Command } from 'commander';
import { TrapsealError } from '../../base/errors.ts';
import { count } from '../../base/text.ts';
import { action } from '../action.ts';
import { withExamples } from '../help.ts';
import { bold, facts, next, quoted, table } from '../terminal.ts';
import { coverageWords } from '../views/grid.ts';
import { changesOf, type SettingFlags, withRemovals, withSettings } from './draft-settings.ts';

const drafts = () => import('../../operations/drafts.ts');
const settings = () => import('../../operations/draft-settings.ts');

function addList(program: Command): void {
  withExamples(program.command('drafts'), 'drafts')
    .description('list the sets that you are writing')
    .action(
      action(async (cli) => {
        const result = await cli.call((await drafts()).listDrafts, {});
        const rows = result.drafts.map(({ name, items, grid, commit }) => [
          name,
          items,
          coverageWords(grid),
          commit ? `sealed as ${commit.slice(0, 12)}` : 'draft',
        ]);
        cli.print(result, () =>
          rows.length > 0
            ? table(['Name', 'Items', 'Grid', 'State'], rows)
            : [
                'You have no drafts.',
                next(`import items with "import", or start an empty one: ${cli.command`draft new NAME`}`),
              ],
        );
      }),
    );
}

function addNewAndSet(group: Command): void {
  withExamples(
    withSettings(group.command('new')),
    `draft new triage --template "bug report" --form '{kind: [bug, question]}'`,
  )
    .description('start an empty draft')
    .argument('<name>', 'what you will call it')
    .action(
      action(async (cli, name: string, flags: SettingFlags) => {
        const made = await cli.call((await settings()).newDraft, { name, ...(await changesOf(flags)) });
        cli.print(made, () => [`Made the draft "${made.name}".`, next(cli.command`grid ${made.name} --questions`)]);
      }),
    );

  withExamples(
    withRemovals(withSettings(group.command('set'))),
    'draft set triage --brief-file brief.md --threshold 0.7',
    'draft set triage --confound "The sealer has read earlier results."',
    'draft set triage --forbid - < words.txt',
  )
    .description('change the title, brief, answer form or other settings')
    .argument('<name>', 'the draft')
    .action(
      action(async (cli, draft: string, flags: SettingFlags) => {
        if (Object.keys(flags).length === 0)
          throw new TrapsealError('usage', 'No setting was given.', 'Add --help to list them.');
        const done = await cli.call((await settings()).changeSettings, { draft, ...(await changesOf(flags)) });
        cli.print(done, () => [`Saved the settings of "${draft}".`]);
      }),
    );
}

function addShow(group: Command): void {
  withExamples(group.command('show'), 'draft show triage')
    .description("print a draft's settings and counts")
    .argument('<name>', 'the draft')
    .option('--show', 'also print what will be sealed: the parts and the forbidden words')
    .action(
      action(async (cli, draft: string, { show: details }: { show?: boolean }) => {
        const { id, revision, ...view } = await cli.call((await drafts()).showDraft, { draft, details });
        const { families, cells, ...counts } = await cli.call((await drafts()).countDraft, { draft });
        const { confoundWords, fieldValues } = await import('../views/files.ts');
        const { title, brief, form, threshold, confounds } = view.settings;
        const rows = families.map(({ name, items, origin = '' }) => [name, items, origin]);
        cli.print({ ...view, counts, families }, () => [
          bold(title),
          brief !== '' && quoted(brief),
          facts({
            'Sealed as': view.commit?.slice(0, 12),
            Items: `${counts.items.toLocaleString('en')}: ${counts.paired.toLocaleString('en')} in pairs, ${count(counts.controls, 'control')}`,
            'Practice items': counts.practice,
            Grid: coverageWords(view.grid),
            'Answer form': form.map((field) => `${field.name} (${fieldValues(field)})`).join('; '),
            Threshold: threshold,
            Confounds: confoundWords(confounds),
            Parts: view.sealed?.parts.join(', '),
            'Forbidden words': view.sealed?.forbiddenWords.join(', '),
            'Undo takes back': !view.commit && view.undo,
          }),
          rows.length > 0 && ['', table(['Family', 'Items', 'Origin'], rows)],
        ]);
      }),
    );
}

function addRenames(group: Command): void {
  withExamples(group.command('rename'), 'draft rename triage triage-2')
    .description('rename a draft')
    .argument('<name>', 'the draft')
    .argument('<new>', 'its new name')
    .action(
      action(async (cli, draft: string, name: string) => {
        const done = await cli.call((await drafts()).renameDraft, { draft, name });
        cli.print(done, () => [`"${draft}" is now "${done.name}".`]);
      }),
    );

  for (const [what, operation, example, description] of [
    ['family', 'renameFamily', 'all "first round"', 'rename a family, or merge it into another'],
    ['part', 'renamePart', 'thread comments', 'rename a part, in the grid and in every input'],
  ] as const) {
    withExamples(group.command(`rename-${what}`), `draft rename-${what} triage ${example}`)
      .description(description)
      .argument('<name>', 'the draft')
      .argument('<old>', `the ${what}`)
      .argument('<new>', 'its new name')
      .action(
        action(async (cli, draft: string, from: string, to: string) => {
          const done = await cli.call((await settings())[operation], { draft, from, to });
          cli.print(done, () => [`Renamed the ${what}.`]);
        }),
      );
  }
}

function addUndoAndDelete(group: Command): void {
  for (const redo of [false, true]) {
    const name = redo ? 'redo' : 'undo';
    withExamples(group.command(name), `draft ${name} triage`)
      .description(
        redo ? 'make again the edit that was last undone' : 'take back the last edit, made here or in the window',
      )
      .argument('<name>', 'the draft')
      .action(
        action(async (cli, draft: string) => {
          const done = await cli.call((await drafts()).undoEdit, { draft, redo });
          cli.print(done, () => [`${redo ? 'Redid' : 'Undid'} ${done.step}.`]);
        }),
      );
  }

  withExamples(group.command('delete'), 'draft delete triage --force')
    .description('delete a draft for good; a set that was sealed from it stays')
    .argument('<name>', 'the draft')
    .requiredOption('--force', 'say that you mean it: this cannot be undone')
    .action(
      action(async (cli, draft: string) => {
        const gone = await cli.call((await drafts()).deleteDraft, { draft });
        cli.print(gone, () => [`Deleted "${gone.name}" and its ${count(gone.items, 'item')}.`]);
      }),
    );
}

export function addDraftCommands(program: Command): void {
  program.commandsGroup('For sealers:');
  addList(program);
  const group = withExamples(
    program.command('draft'),
    'draft new triage',
    'draft set triage --brief-file brief.md',
    'draft undo triage',
  ).description('start a draft, change its settings, undo an edit');
  for (const add of [addNewAndSet, addShow, addRenames, addUndoAndDelete]) add(group);
}
