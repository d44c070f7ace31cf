import type { Command } from 'commander';
import { count } from '../../base/text.ts';
import type { checkDraft } from '../../operations/check.ts';
import type { OutputOf } from '../../operations/operation.ts';
import { action, FAILED } from '../action.ts';
import { withExamples } from '../help.ts';
import { numeric } from '../options.ts';
import { bad, dim, good, type Lines, line, next } from '../terminal.ts';
import { belowFinding, findingLine } from '../views/findings.ts';

type Finding = OutputOf<typeof checkDraft>['findings'][number];

function findingLines({ level, check, message, hint, detail, items, count: all }: Finding): Lines {
  const more = all > items.length ? `and ${(all - items.length).toLocaleString('en')} more` : '';
  const named = items.map(({ id, key }) => id.trim() || `@${key}`);
  const leads = items.some((item) => item.detail)
    ? [...items.map((item, at) => `${named[at]}: ${item.detail ?? ''}`), more]
    : [[named.join(', '), more].join(' ').trim()];
  return [
    findingLine(level, message, dim(` [${check}]`)),
    [detail, ...leads].map((text) => (text ? belowFinding(text) : undefined)),
    hint && belowFinding(dim(hint)),
    '',
  ];
}

export function addCheckCommand(program: Command): void {
  withExamples(program.command('check'), 'check triage', 'check triage --show --limit 100')
    .summary('list what blocks a seal, and what reviewers are warned of')
    .description('list what would block a seal, and what reviewers would be warned of')
    .argument('<name>', 'the draft')
    .option('--show', 'say what is wrong with each item, which can quote sealed text')
    .option('--limit <n>', 'how many items to name for each finding', numeric, 10)
    .action(
      action(async (cli, draft: string, { show, limit }: { show?: boolean; limit: number }) => {
        const operations = await import('../../operations/check.ts');
        const result = await cli.call(operations.checkDraft, { draft, details: show, limit });
        const { findings, blocks, warns, items } = result;
        const verdict =
          blocks > 0
            ? bad(`${count(blocks, 'finding blocks', 'findings block')} a seal`)
            : good('nothing blocks a seal');
        const step =
          blocks > 0
            ? `put that right and check again${show ? '.' : '; --show says more about each item.'}`
            : cli.command`seal ${draft} --out ${draft}.trapset`;
        cli.print(
          result,
          () => [
            findings.map(findingLines),
            line(`Checked ${count(items, 'item')}: `, verdict, `; ${count(warns, 'warning')}.`),
            blocks === 0 && warns > 0 && 'Warnings are sealed with the set, for reviewers.',
            next(step),
          ],
          blocks > 0 ? FAILED : 0,
        );
      }),
    );
}
