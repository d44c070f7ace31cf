import { type Command, Option } from 'commander';
import { MB } from '../../base/limits.ts';
import { count } from '../../base/text.ts';
import { unwatched } from '../../base/work.ts';
import type { CandidateStatus, CandidateView } from '../../traps/harvest/candidates.ts';
import { parseSentence, sentenceText } from '../../traps/harvest/sentence.ts';
import { action, type Cli } from '../action.ts';
import { withExamples } from '../help.ts';
import { numeric, pageNote, withPaging } from '../options.ts';
import { inviteTyping } from '../sealed-input.ts';
import { bold, caution, dim, facts, type Lines, line, next, quoted, table } from '../terminal.ts';

const operations = () => import('../../operations/harvest.ts');

const SHOWN_AFTER_HARVEST = 50;

const candidateLines = ({ id, source, status, comment, code, sentence, dropped }: CandidateView): Lines => [
  line(bold(`${id}  ${source}`), dim(`  ${status}${dropped ? `: ${dropped}` : ''}`)),
  `  ${comment}`,
  code !== '' && quoted(code),
  sentence && `  ${sentence}`,
  '',
];

function stepAfter(cli: Cli, draft: string, { id, status, sentence }: CandidateView): string {
  const command = cli.command`candidate ${draft} ${String(id)}`;
  if (status === 'dropped') return `nothing, unless you take it up again: ${command} --reopen`;
  if (status === 'probed') return cli.command`check ${draft}`;
  if (status === 'authored') return `finish its task, and then: ${cli.command`probe ${draft}`}`;
  if (!sentence) return `complete the sentence, on stdin: ${command} --sentence -`;
  if (status === 'candidate')
    return `see that the naive solution really goes wrong, and then: ${command} --premise-checked`;
  return `import a task with this source, or start one: ${command} --start-task`;
}

interface UpdateOptions {
  sentence?: string;
  premiseChecked?: boolean;
  drop?: string;
  reopen?: boolean;
  item?: string;
  startTask?: boolean;
}

async function changesIn({ sentence, drop, reopen, ...rest }: UpdateOptions) {
  const { readText } = await import('../../traps/read-text.ts');
  inviteTyping(sentence);
  const parts = sentence === undefined ? {} : parseSentence(await readText(sentence, MB / 100, unwatched));
  return { ...rest, ...parts, dropped: reopen ? null : drop };
}

export function addHarvestCommands(program: Command): void {
  withExamples(
    program.command('harvest'),
    'harvest review.diff --set billing',
    'harvest main..fix-renewals --set billing --repo ../shop --cohort spring-review',
    'harvest - --set billing < review.diff',
  )
    .summary('find candidates for traps in the comments of a diff')
    .description('find candidates for traps: the added comments that justify a choice')
    .argument('<diff>', 'a unified diff, - for stdin, a commit, or a range such as main..feature')
    .requiredOption('--set <name>', 'the draft, which is made if it is new')
    .option('--repo <dir>', 'the repository of the commit or range (default: this folder)')
    .option('--cohort <name>', 'what to call this batch (default: the name of the diff, or the range)')
    .option('--all', 'keep every added comment, as for comments that are not in English')
    .action(
      action(async (cli, diff: string, options: { set: string; repo?: string; cohort?: string; all?: boolean }) => {
        const done = await cli.call((await operations()).harvest, { ...options, diff });
        const { candidates, added, comments, files, passedOver } = done;
        const held = candidates.length - added;
        cli.print(done, () => [
          candidates.slice(0, SHOWN_AFTER_HARVEST).map(candidateLines),
          candidates.length > SHOWN_AFTER_HARVEST && [
            `For the rest: ${cli.command`candidates ${done.set} --show`}`,
            '',
          ],
          `Added ${count(added, 'candidate')} to "${done.set}", from ${count(comments, 'new comment')} in ${count(files, 'file')}.`,
          held > 0 && `${count(held, 'was', 'were')} there already.`,
          passedOver > 0 && `${count(passedOver, 'comment gives', 'comments give')} no reason; --all keeps those too.`,
          done.notes.map(caution),
          next(
            candidates[0]
              ? stepAfter(cli, done.set, candidates[0])
              : 'try a change that was reviewed closely, such as a bug fix.',
          ),
        ]);
      }),
    );

  withPaging(
    withExamples(program.command('candidates'), 'candidates billing', 'candidates billing --status dropped --show'),
  )
    .description("list a draft's candidates and how far each has come")
    .argument('<name>', 'the draft')
    .option('--status <status>', 'candidate, "premise checked", authored, probed or dropped')
    .option('--show', 'print comments, code and sentences, which give traps away')
    .action(
      action(async (cli, draft: string, { show, ...filter }: { show?: boolean; status?: CandidateStatus }) => {
        const list = await cli.call((await operations()).listCandidates, { draft, ...filter });
        const brief = list.candidates.map(({ id, status, source, cohort, item }) => ({
          id,
          status,
          source,
          cohort,
          item,
        }));
        const rows = brief.map(({ id, status, source, cohort, item }) => [
          id,
          status,
          source,
          cohort ?? '',
          item?.id ?? '',
        ]);
        const tally = list.counts.filter((each) => each.count > 0).map((each) => `${each.status} ${each.count}`);
        cli.print(show ? list : { ...list, candidates: brief }, () => [
          show
            ? list.candidates.map(candidateLines)
            : rows.length > 0 && table(['No.', 'Status', 'Source', 'Cohort', 'Item'], rows),
          pageNote({ total: list.total, rows }),
          tally.length > 0 ? `By status: ${tally.join(', ')}.` : 'This draft has no candidates.',
          next(tally.length > 0 ? cli.command`candidate ${draft} NUMBER` : cli.command`harvest DIFF --set ${draft}`),
        ]);
      }),
    );

  withExamples(
    program.command('candidate'),
    'candidate billing 2',
    'candidate billing 2 --sentence - --premise-checked',
    'candidate billing 2 --item split',
    'candidate billing 4 --drop "Does not reproduce on Node 24"',
  )
    .description('show one candidate, or move it on')
    .argument('<name>', 'the draft')
    .argument('<number>', 'the candidate', numeric)
    .option('--sentence <file>', '"A naive solution does X; correct is Y, because Z", from a file or - for stdin')
    .option('--premise-checked', 'you have seen the naive solution go wrong')
    .option('--no-premise-checked', 'take that back')
    .option('--item <id>', 'the item that was written from it, which gets its source, cohort and sentence')
    .addOption(new Option('--start-task', 'add an empty task with its source, cohort and sentence').conflicts('item'))
    .addOption(new Option('--drop <reason>', 'give it up').conflicts('reopen'))
    .option('--reopen', 'take a dropped one up again')
    .action(
      action(async (cli, draft: string, id: number, options: UpdateOptions) => {
        const { getCandidate, updateCandidate } = await operations();
        const shown =
          Object.keys(options).length > 0
            ? await cli.call(updateCandidate, { draft, id, ...(await changesIn(options)) })
            : await cli.call(getCandidate, { draft, id });
        cli.print(shown, () => [
          candidateLines({ ...shown, sentence: sentenceText(shown) }),
          facts({ From: shown.origin, Cohort: shown.cohort, Item: shown.item?.id }),
          next(stepAfter(cli, draft, shown)),
        ]);
      }),
    );
}
