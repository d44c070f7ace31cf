import { type Command, Option } from 'commander';
import { TrapsealError } from '../../base/errors.ts';
import { isRecord } from '../../base/json.ts';
import { count } from '../../base/text.ts';
import type { Selection } from '../../traps/editing/selection.ts';
import { action, type Cli } from '../action.ts';
import { withExamples } from '../help.ts';
import { type PageFlags, pageNote, withPaging } from '../options.ts';
import { fitted, readText, readValue } from '../sealed-input.ts';
import { dim, labelled, table } from '../terminal.ts';
import { itemLines } from '../views/items.ts';
import { outcomeMark } from '../views/results.ts';
import { printImport } from './import.ts';

const operations = () => import('../../operations/draft-items.ts');

const SHAPE = '{target: bug, why: …, parts: {steps: …}, wrong: null}';

const undoNote = (cli: Cli, draft: string) => labelled(dim('To take it back: '), cli.command`draft undo ${draft}`);

interface FilterFlags extends Pick<Selection, 'family' | 'role' | 'check'> {
  search?: string;
  all?: boolean;
}

interface EditFlags extends FilterFlags {
  from?: string;
  setFamily?: string;
  setPair?: string;
  unpair?: boolean;
  defer?: string;
  control?: boolean;
  practice?: boolean;
}

const withFilters = (command: Command): Command =>
  command
    .argument('<name>', 'the draft')
    .argument('[ids...]', 'which items')
    .optionsGroup('Which items:')
    .option('--family <name>', 'those of a family')
    .addOption(
      new Option('--role <role>', 'those of one sort').choices(['paired', 'unpaired', 'control', 'practice', 'task']),
    )
    .option('--check <name>', 'those that fail a check, as "check" names it in brackets')
    .option('--search <file>', 'those that hold every word in a file; - is stdin');

const withAll = (command: Command): Command => withFilters(command).option('--all', 'every item');

async function selectionOf(ids: string[], { family, role, check, search }: FilterFlags): Promise<Selection> {
  const words = search === undefined ? undefined : (await readText(search)).trim();
  if (words === '') throw new TrapsealError('usage', 'There are no words to search for.', 'Put them in the file.');
  return { ids: ids.length > 0 ? ids : undefined, family, role, check, search: words };
}

/** A forgotten filter must not mean every item. */
async function deliberate(ids: string[], flags: FilterFlags): Promise<Selection> {
  const where = await selectionOf(ids, flags);
  if (flags.all || Object.values(where).some((each) => each !== undefined)) return where;
  throw new TrapsealError('usage', 'No items were named.', 'Give ids, a filter such as --family, or --all.');
}

async function patchIn(file: string) {
  const given = await readValue(file);
  if (!isRecord(given)) throw new TrapsealError('bad-input', 'The file names no fields.', `It looks like: ${SHAPE}`);
  const emptied = Object.entries(given).filter(([, value]) => value === null);
  const filled = { ...given, ...Object.fromEntries(emptied.map(([field]) => [field, undefined])) };
  const { patchSchema } = await import('../../traps/editing/changes.ts');
  const { parts, ...fields } = await fitted(patchSchema, filled, SHAPE);
  return { parts, fields: { ...fields, ...Object.fromEntries(emptied) } };
}

function addReading(group: Command): void {
  withExamples(
    withPaging(withFilters(group.command('list')).optionsGroup('Options:')),
    'item list triage --role unpaired',
    'item list triage --check off-form --show',
  )
    .description('list items by id and family')
    .option('--show', 'also print the start of each input and its handling, which will be sealed')
    .action(
      action(async (cli, draft: string, ids: string[], flags: FilterFlags & PageFlags & { show?: boolean }) => {
        const { offset, limit, show: details } = flags;
        const where = await selectionOf(ids, flags);
        const { total, items } = await cli.call((await operations()).listItems, {
          draft,
          where,
          offset,
          limit,
          details,
        });
        const rows = items.map(({ id, key, family, half, control, practice, kind, handling = '', excerpt = '' }) => [
          id.trim() || `@${key}`,
          family,
          [half, control && 'control', practice && 'practice', kind === 'task' && kind].filter(Boolean).join(', '),
          ...(details ? [handling, excerpt.length > 60 ? `${excerpt.slice(0, 59)}…` : excerpt] : []),
        ]);
        cli.print({ total, items }, () =>
          total === 0
            ? ['No items.']
            : [
                table(['Id', 'Family', 'Role', ...(details ? ['Right handling', 'Input'] : [])], rows),
                pageNote({ total, rows }),
              ],
        );
      }),
    );

  withExamples(group.command('show'), 'item show triage pair-1-base')
    .summary('print items in full, which is sealed text')
    .description('print items in full, each with its other half; this is sealed text')
    .argument('<name>', 'the draft')
    .argument('<ids...>', 'which items')
    .action(
      action(async (cli, draft: string, ids: string[]) => {
        const { items } = await cli.call((await operations()).readItems, {
          draft,
          where: { ids },
          limit: Math.max(100, ids.length),
        });
        cli.print({ items: items.map(({ item }) => item) }, () =>
          items.map(({ item, handling }, at) => [at > 0 && '', itemLines({ ...item, handling })]),
        );
      }),
    );

  withExamples(group.command('try'), 'item try triage pair-1-base < reply.json')
    .summary('see what a reply would earn on an item and its other half')
    .description('see what a reply would earn on an item and on its other half')
    .argument('<name>', 'the draft')
    .argument('<id>', 'the item')
    .argument('[file]', 'the reply as a design would print it, or - for stdin', '-')
    .action(
      action(async (cli, draft: string, id: string, file: string) => {
        const tried = await cli.call((await operations()).tryReply, {
          draft,
          where: { ids: [id] },
          reply: await readText(file),
        });
        cli.print(tried, () =>
          table(
            undefined,
            tried.outcomes.map((each) => [each.id, outcomeMark(each.outcome), dim(each.reason)]),
          ),
        );
      }),
    );
}

function addWriting(group: Command): void {
  withExamples(group.command('add'), 'item add triage < pair.yaml')
    .description('add items to a draft that exists; "import" also maps columns')
    .argument('<name>', 'the draft')
    .argument('[file]', 'items in YAML, JSON or JSON lines, or - for stdin', '-')
    .action(
      action(async (cli, draft: string, file: string) => {
        const { name } = await cli.call((await import('../../operations/drafts.ts')).showDraft, { draft });
        const done = await cli.call((await import('../../operations/import.ts')).importItems, { file, set: name });
        printImport(cli, file, done);
      }),
    );

  withExamples(
    withAll(group.command('edit')),
    'item edit triage pair-1-copy --from - < change.yaml',
    'item edit triage --role control --set-family "plain reports"',
    'item edit triage report-7 report-8 --set-pair report-7',
  )
    .description('change one item, or many at once')
    .optionsGroup('What to change:')
    .option('--from <file>', `fields and parts in YAML or JSON, where null empties one; - is stdin: ${SHAPE}`)
    .option('--set-family <name>', 'move them to a family')
    .addOption(new Option('--set-pair <name>', 'make them a pair').conflicts('unpair'))
    .option('--unpair', 'take them out of their pairs')
    .addOption(
      new Option('--defer <earns>', 'what handing the case to a person earns').choices([
        'misses',
        'allowed',
        'required',
      ]),
    )
    .option('--control', 'make them controls')
    .option('--no-control', 'make them traps')
    .option('--practice', 'make them practice items, which are public')
    .option('--no-practice', 'have them sealed')
    .action(
      action(async (cli, draft: string, ids: string[], flags: EditFlags) => {
        const where = await deliberate(ids, flags);
        const patch = flags.from === undefined ? undefined : await patchIn(flags.from);
        const flagged = Object.entries({
          family: flags.setFamily,
          pair: flags.unpair ? false : flags.setPair,
          defer: flags.defer,
          control: flags.control,
          practice: flags.practice,
        }).flatMap(([field, value]) => (value === undefined ? [] : [[field, value === false ? null : value]]));
        const fields = { ...patch?.fields, ...Object.fromEntries(flagged) };
        const done = await cli.call((await operations()).editItems, { draft, where, fields, parts: patch?.parts });
        cli.print(done, () => [`Changed ${count(done.items, 'item')}.`, done.items > 0 && undoNote(cli, draft)]);
      }),
    );

  withExamples(
    withAll(group.command('remove')),
    'item remove triage pair-1-base pair-1-copy',
    'item remove triage --family scraps',
  )
    .description('remove items')
    .action(
      action(async (cli, draft: string, ids: string[], flags: FilterFlags) => {
        const done = await cli.call((await operations()).removeItems, { draft, where: await deliberate(ids, flags) });
        cli.print(done, () => [`Removed ${count(done.items, 'item')}.`, done.items > 0 && undoNote(cli, draft)]);
      }),
    );
}

export function addItemCommands(program: Command): void {
  const group = withExamples(program.command('item'), 'item add triage < pair.yaml', 'item list triage').description(
    "list, add, edit and remove a draft's items",
  );
  addReading(group);
  addWriting(group);
}
