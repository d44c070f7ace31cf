import { type Command, Option } from 'commander';
import { TrapsealError } from '../../base/errors.ts';
import { count } from '../../base/text.ts';
import type { exportItems } from '../../operations/export.ts';
import type { importItems } from '../../operations/import.ts';
import type { InputOf } from '../../operations/operation.ts';
import { action, numeric, repeated, withExamples, withOutput } from '../action.ts';
import { caution, facts, next } from '../terminal.ts';

type Request = InputOf<typeof importItems>;

interface ImportOptions extends Omit<Request, 'file' | 'halves'> {
  base?: string;
  copy?: string;
  baseTarget?: string;
  copyTarget?: string;
}

function halfOf(flag: string, given: string | undefined, target: string | undefined) {
  if (given && target) return { column: given, target };
  const [, column, answer] = /^(.+?)=(.+)$/s.exec(given ?? '') ?? [];
  if (column) return { column, answer };
  throw new TrapsealError(
    'usage',
    `A pair in one row needs a column and a target for its ${flag}.`,
    `Give --${flag} COL=ANSWER, or --${flag} COL with --${flag}-target COL.`,
  );
}

function addImport(program: Command): void {
  withExamples(
    program.command('import'),
    'import traps.yaml --set triage',
    'import mails.csv --set support --input text --target category',
    'import reports.xlsx --set triage --input title --input steps --target kind=label --form form.yaml',
    'import pairs.jsonl --set grammar --base sentence_good=yes --copy sentence_bad=no',
    'import - --set triage < traps.jsonl',
  )
    .description('add items to a draft from CSV, TSV, xlsx, JSON, JSON lines or YAML')
    .argument('<file>', 'the file, or - for stdin')
    .requiredOption('--set <name>', 'the draft, which is made if it is new')
    .option('--replace', 'let an item take the place of the one that has its id')
    .optionsGroup('Columns (usual names need no flag):')
    .option('--input <col>', 'what a design is given; repeat it for an input of several parts', repeated)
    .option('--target <[field=]col>', 'the right answer; repeat it for a form of several fields', repeated)
    .option('--family <col>', 'the family; its names become public')
    .option('--pair <col>', 'what the two halves of a pair have in common')
    .option('--id <col>', "the item's id (default: made from its content)")
    .option('--control <col>', 'yes for a control')
    .option('--practice <col>', 'yes for a practice item, which becomes public')
    .option('--why <col>', 'why the target is right')
    .option('--metadata <col>', 'keep a column with the item, sealed and unseen by designs', repeated)
    .option('--ignore <col>', 'leave out a column that has a usual name', repeated)
    .optionsGroup('A pair in each row:')
    .addOption(new Option('--base <col[=answer]>', "the base's input, and its answer").conflicts('target'))
    .option('--copy <col[=answer]>', "the copy's input, and its answer")
    .option('--base-target <col>', "the column of the base's answer")
    .option('--copy-target <col>', "the column of the copy's answer")
    .optionsGroup('The set (all of this becomes public):')
    .option('--title <text>', 'its title (default: the name of the draft)')
    .option('--brief <text>', 'what designers are told about the job')
    .option('--form <file>', 'the answer form, in YAML or JSON (default: one text field)')
    .option('--threshold <number>', 'a confidence below this counts as deferring (default: 0.5)', numeric)
    .option('--family-name <name>', 'the family of rows that name none (default: all)')
    .optionsGroup('The file:')
    .option('--format <format>', 'csv, xlsx, json, jsonl or yaml (default: from its name and content)')
    .option('--encoding <name>', 'such as windows-1252 (default: UTF-8, or what its byte-order mark says)')
    .option('--sheet <name>', 'which sheet of a workbook')
    .action(
      action(async (cli, file: string, { base, copy, baseTarget, copyTarget, ...options }: ImportOptions) => {
        const halves: Request['halves'] =
          base || copy || baseTarget || copyTarget
            ? [halfOf('base', base, baseTarget), halfOf('copy', copy, copyTarget)]
            : undefined;
        const { importItems } = await cli.load(() => import('../../operations/import.ts'));
        const done = await cli.call(importItems, { ...options, file, halves });
        cli.print(done, () => [
          `Added ${count(done.items, 'item')} to "${done.set}", which now has ${done.total.toLocaleString('en')}.`,
          facts({
            Replaced: done.replaced > 0 && done.replaced,
            'Already there': done.skipped > 0 && done.skipped,
            Families: done.families > 0 && done.families,
            Pairs: done.pairs > 0 && done.pairs,
            'Practice items': done.practice > 0 && `${done.practice}, which will be public`,
            'Settings changed': done.settings.join(', '),
          }),
          done.notes,
          done.source && caution(`${file} is still plain text. Keep it from designers, or delete it.`),
          next(`trapseal check ${/^[\w.-]+$/.test(done.set) ? done.set : JSON.stringify(done.set)}`),
        ]);
      }),
    );
}

export function addExportCommand(program: Command): void {
  const command = withExamples(
    program.command('export'),
    'export triage.trapset --out items.csv',
    'export triage.trapset --out next-round.json',
  )
    .description('write the items of a set that you have unsealed as CSV, JSON lines or a set file')
    .argument('<set>', 'the .trapset file, or its commit hash')
    .option('--format <format>', 'csv, jsonl, or json for a set file with the brief and form (default: from the name)');
  withOutput(command, 'the file to write, in plain text').action(
    action(async (cli, set: string, options: Omit<InputOf<typeof exportItems>, 'set'>) => {
      const { exportItems } = await import('../../operations/export.ts');
      const done = await cli.call(exportItems, { ...options, set });
      cli.print(done, () => [
        `Wrote ${count(done.items, 'item')} to ${done.out}.`,
        done.withdrawn > 0 && caution(`That includes ${count(done.withdrawn, 'withdrawn item')}.`),
      ]);
    }),
  );
}

function addSchema(program: Command): void {
  withExamples(program.command('schema'), 'schema > set.schema.json')
    .description('print the JSON Schema of a set file, for an editor or an agent')
    .action(
      action(async (cli) => {
        const { setSchema } = await import('../../operations/set-schema.ts');
        const schema = await cli.call(setSchema, {});
        cli.print(schema, () => JSON.stringify(schema, null, 2).split('\n'));
      }),
    );
}

export function addImportCommands(program: Command): void {
  addImport(program);
  addSchema(program);
}
