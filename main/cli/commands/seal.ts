import type { Command } from 'commander';
import { count } from '../../base/text.ts';
import type { Finding } from '../../traps/checks/index.ts';
import { action, FAILED } from '../action.ts';
import { withExamples } from '../help.ts';
import { numeric, type OutputFlags, repeated, withOutput } from '../options.ts';
import { bold, caution, type Lines, line, next, shortPath } from '../terminal.ts';
import { findingLine } from '../views/findings.ts';

interface SealFlags extends OutputFlags {
  reviewer?: string[];
  quorum?: number;
  keeper?: string;
  opens?: string;
  budget?: number;
}

const findingLines = (findings: Pick<Finding, 'level' | 'message'>[]): Lines =>
  findings.map(({ level, message }) => findingLine(level, message));

const sourceLines = (sources: string[]): Lines =>
  sources.length === 0
    ? []
    : [
        caution('These files still hold the items in plain text. Delete them, or put them out of reach of designers:'),
        sources.map((source) => `  ${shortPath(source)}`),
      ];

export function addSealCommands(program: Command): void {
  withExamples(program.command('preview'), 'preview triage')
    .description('show exactly what a seal would make public')
    .argument('<name>', 'the draft')
    .action(
      action(async (cli, draft: string) => {
        const preview = await cli.call((await import('../../operations/seal.ts')).previewSeal, { draft });
        const { publicFactLines } = await import('../views/files.ts');
        const { itemLines } = await import('../views/items.ts');
        const { facts, findings } = preview;
        const blocked = findings.some(({ level }) => level === 'blocks');
        cli.print(
          preview,
          () => [
            line(bold(facts.title), ': all of this becomes public, with the names and keys of those who hold the set'),
            publicFactLines(facts),
            facts.practice.map((item) => ['', itemLines(item)]),
            findings.length > 0 && ['', findingLines(findings)],
            next(blocked ? cli.command`check ${draft}` : cli.command`seal ${draft} --out ${draft}.trapset`),
          ],
          blocked ? FAILED : 0,
        );
      }),
    );

  const examples = [
    'seal triage --out triage.trapset',
    'seal triage --out triage.trapset --reviewer a.trapid --reviewer b.trapid --opens 2030-03-01',
    'seal triage --out triage.trapset --keeper owner.trapid',
  ];
  withOutput(withExamples(program.command('seal'), ...examples), 'the sealed set, which is safe to post')
    .summary('sign, commit and encrypt a draft')
    .description('sign, commit and encrypt a draft; if it is sealed already, write the same file again')
    .argument('<name>', 'the draft')
    .option('--reviewer <id>', 'someone to hold a share of the key: an identity file or a known person', repeated)
    .option('--quorum <k>', 'how many reviewers it takes to unseal (default: a majority)', numeric)
    .option('--keeper <id>', 'who will run designs against it (default: you)')
    .option('--opens <date>', 'the date before which reviewers will not open it')
    .option('--budget <n>', 'runs for each designer (default: 3)', numeric)
    .action(
      action(async (cli, draft: string, { reviewer: reviewers, ...flags }: SealFlags) => {
        const { seal } = await cli.load(() => import('../../operations/seal.ts'));
        const set = await cli.call(seal, { draft, reviewers, ...flags });
        const { setFacts } = await import('../views/files.ts');
        const families = count(set.families.length, 'family', 'families');
        cli.print(set, () => [
          set.again
            ? `Wrote the sealed set again, to ${shortPath(set.out)}.`
            : `Sealed "${set.title}" (${families}) into ${shortPath(set.out)}.`,
          setFacts(set),
          findingLines(set.warnings),
          sourceLines(set.plainSources),
          next(
            set.keeper.trust === 'you'
              ? 'post the commit hash or commit the file to git, and give the file to designers.'
              : `give the file to ${set.keeper.name}, who takes it in: trapseal keep FILE`,
          ),
        ]);
      }),
    );
}
