import type { Command } from 'commander';
import type { FileVerdict } from '../../audit/verify.ts';
import { exitCodeOf } from '../../base/errors.ts';
import { action } from '../action.ts';
import { withExamples } from '../help.ts';
import { bad, bold, caution, dim, good, type Lines, line } from '../terminal.ts';
import { person } from '../views/people.ts';

function verdictWords({ ok, signer, signerUnchecked }: FileVerdict) {
  if (!ok) return bad('✗ FAILED');
  if (signer?.trust !== 'you' && signer?.trust !== 'known')
    return caution('? intact, but from a key that you do not know');
  return signerUnchecked ? caution('? intact, but not checked against its set') : good('✓ verified');
}

async function verdictLines(verdicts: FileVerdict[]): Promise<Lines> {
  const { witnessText } = await import('../views/files.ts');
  return verdicts.map((verdict, at) => {
    const { file, signer, commit, proved, unchecked, failure, firstCommit } = verdict;
    return [
      at > 0 && '',
      line(bold(file), '  ', verdictWords(verdict)),
      signer && line('  Signed by ', person(signer)),
      commit && `  Commit hash ${commit}`,
      failure ? failure.message.split('\n').map((part) => bad(`  ${part}`)) : proved.map((fact) => `  ${fact}`),
      failure?.hint && dim(`  ${failure.hint}`),
      !failure && unchecked.map((fact) => dim(`  Not checked: ${fact}`)),
      firstCommit && `  ${witnessText(firstCommit)}`,
    ];
  });
}

export function addShowCommands(program: Command): void {
  program.commandsGroup('Any Trapseal file, with no vault:');

  withExamples(program.command('show'), 'show triage.trapset', 'show careful.scorecard --json')
    .description('say what a file is, and all that is public in it')
    .argument('<file>', 'any file that Trapseal wrote')
    .option('--practice', "list a set's practice items too")
    .action(
      action(async (cli, file: string, { practice = false }: { practice?: boolean }) => {
        const shown = await cli.call((await import('../../operations/show.ts')).show, { file });
        const { fileLines } = await import('../views/files.ts');
        cli.print(shown, () => fileLines(file, shown, practice));
      }),
    );

  withExamples(program.command('verify'), 'verify triage.trapset --commit HASH', 'verify triage.traprecord *.scorecard')
    .description('check files, alone and against each other')
    .argument('<files...>', 'a set or its record, and the files that belong to it')
    .option('--commit <hash>', 'fail unless each belongs to the set with this commit hash')
    .action(
      action(async (cli, files: string[], { commit }: { commit?: string }) => {
        const result = await cli.call((await import('../../operations/verify.ts')).verify, { files, commit });
        const codes = result.files.flatMap(({ failure }) => (failure ? exitCodeOf(failure.code) : []));
        const lines = await verdictLines(result.files);
        cli.print(result, () => lines, result.ok ? 0 : Math.min(...codes));
      }),
    );
}
