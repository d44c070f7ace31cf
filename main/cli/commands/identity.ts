import type { Command } from 'commander';
import { action, withExamples } from '../action.ts';
import { promptForNewPassphrase } from '../passphrase.ts';
import { caution, facts, next } from '../terminal.ts';

export function addIdentityCommands(program: Command): void {
  program.commandsGroup('Your identity and vault:');

  withExamples(program.command('init'), 'init --name "Release team"')
    .description('make an identity, and a vault around it')
    .requiredOption('--name <name>', 'what others will see beside your fingerprint')
    .action(
      action(async (cli, { name }: { name: string }) => {
        const { init } = await import('../../operations/identity.ts');
        const made = await cli.call(init, { name, passphrase: await cli.passphrase(promptForNewPassphrase) });
        cli.print(made, () => [
          'Made a new identity.',
          facts({ Name: made.name, Fingerprint: made.fingerprint, Vault: made.vault }),
          caution('The passphrase cannot be recovered. Without it, all that this vault holds is lost.'),
          next('trapseal id --out me.trapid, and give that file to the people you work with.'),
        ]);
      }),
    );
}
