import { type Command, Option } from 'commander';
import { TrapsealError } from '../../base/errors.ts';
import { count } from '../../base/text.ts';
import type { exportItems } from '../../operations/export.ts';
import type { importItems } from '../../operations/import.ts';
import type { InputOf, OutputOf } from '../../operations/operation.ts';
import { action, type Cli } from '../action.ts';
import { withExamples } from '../help.ts';
import { repeated, withOutput, withSet, withTableFile } from '../options.ts';
import { caution, facts, next, shortPath } from '../terminal.ts';
import { briefOf, withBrief } from './draft-settings.ts';

type Request = InputOf<typeof importItems>;

interface ImportOptions extends Omit<Request, 'file' | 'halves'> {
  briefFile?: string;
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

export function printImport(cli: Cli, file: string, done: OutputOf<typeof importItems>): void {
  cli.print(done, () => [
    `Added ${count(done.items, 'item')} to "${done.set}", which now has ${done.total.toLocaleString('en')}.`,
    facts({
      Replaced: done.replaced > 0 && done.replaced,
      'Already there': done.skipped > 0 && done.skipped,
      Families: done.families > 0 && done.families,
      Pairs: done.pairs > 0 && done.pairs,
      'Practice items': done.practice > 0 && `${done.practice}, which will be public`,
      'Settings changed': done.settings.map((name) => name.replace(/[A-Z]/, ' $&').toLowerCase()).join(', '),
    }),
    done.notes,
    done.source && caution(`${file} is still plain text. Keep it from designers, or delete it.`),
    next(cli.command`check ${done.set}`),
  ]);
}

function addImport(program: Command): void {
  const command = withExamples(
    program.command('import'),
    'import traps.yaml --set triage',
    'import mails.csv --set support --input text --target category',
    'import reports.xlsx --set triage --input title --input steps --target kind=label --form form.yaml',
    'import pairs.jsonl --set grammar --base sentence_good=yes --copy sentence_bad=no',
    'import - --set triage < traps.jsonl',
  )
    .summary('add items to a draft from a table, JSON or YAML')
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
    .option('--copy-target <col>', "the column of the copy's answer");
  withBrief(command)
    .option('--family-name <name>', 'the family of rows that name none (default: all)')
    .optionsGroup('The file:')
    .option('--format <format>', 'csv, xlsx, json, jsonl or yaml (default: from its name and content)');
  withTableFile(command).action(
    action(async (cli, file: string, flags: ImportOptions) => {
      const { base, copy, baseTarget, copyTarget, brief, briefFile, ...options } = flags;
      const halves: Request['halves'] =
        base || copy || baseTarget || copyTarget
          ? [halfOf('base', base, baseTarget), halfOf('copy', copy, copyTarget)]
          : undefined;
      const { importItems } = await cli.load(() => import('../../operations/import.ts'));
      const done = await cli.call(importItems, {
        ...options,
        brief: await briefOf({ brief, briefFile }),
        file,
        halves,
      });
      printImport(cli, file, done);
    }),
  );
}

export function addExportCommand(program: Command): void {
  const command = withExamples(
    program.command('export'),
    'export triage.trapset --out items.csv',
    'export triage.trapset --out next-round.json',
  )
    .summary('write the items of an unsealed set')
    .description('write the items of a set that you have unsealed as CSV, JSON lines or a set file')
    .option('--format <format>', 'csv, jsonl, or json for a set file with the brief and form (default: from the name)');
  withOutput(withSet(command), 'the file to write, in plain text').action(
    action(async (cli, set: string, options: Omit<InputOf<typeof exportItems>, 'set'>) => {
      const { exportItems } = await import('../../operations/export.ts');
      const done = await cli.call(exportItems, { ...options, set });
      cli.print(done, () => [
        `Wrote ${count(done.items, 'item')} to ${shortPath(done.out)}.`,
        done.withdrawn > 0 && caution(`That includes ${count(done.withdrawn, 'withdrawn item')}.`),
      ]);
    }),
  );
}

function addSchema(program: Command): void {
  withExamples(program.command('schema'), 'schema > set.schema.json')
    .summary('print the JSON Schema of a set file')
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
