import type { Command } from 'commander';
import { action } from '../action.ts';
import { withExamples } from '../help.ts';
import { type OutputFlags, withOutput } from '../options.ts';
import { promptForNewPassphrase, readPassphraseFile } from '../passphrase.ts';
import { caution, facts, next, shortPath, table } from '../terminal.ts';
import { person, personCells } from '../views/people.ts';

function addPeopleCommands(program: Command): void {
  const people = withExamples(program.command('people'), 'people', 'people add reviewer.trapid').description(
    'list, add or forget the keys that you know',
  );
  withExamples(people.command('list', { isDefault: true }), 'people list')
    .description('list them, with fingerprints to compare aloud')
    .action(
      action(async (cli) => {
        const known = await cli.call((await import('../../operations/people.ts')).listPeople, {});
        cli.print(known, () =>
          known.people.length > 0
            ? table(['Name', 'Fingerprint', ''], known.people.map(personCells))
            : ['Nobody is known here yet.'],
        );
      }),
    );
  withExamples(people.command('add'), 'people add reviewer.trapid')
    .summary('accept a key, once you have compared its fingerprint')
    .description('accept a key, once you have compared its fingerprint with its owner')
    .argument('<file>', 'their public identity')
    .action(
      action(async (cli, file: string) => {
        const added = await cli.call((await import('../../operations/people.ts')).addPerson, { file });
        cli.print(added, () => [
          person(added),
          added.wasNamesake && caution('You also know another key by this name.'),
        ]);
      }),
    );
  withExamples(people.command('forget'), 'people forget "Release team"')
    .description('stop treating a key as known')
    .argument('<person>', 'a name or fingerprint')
    .action(
      action(async (cli, who: string) => {
        const gone = await cli.call((await import('../../operations/people.ts')).forgetPerson, { person: who });
        cli.print(gone, () => [`Forgot ${gone.name} (${gone.fingerprint}).`]);
      }),
    );
}

function addVaultCommands(program: Command): void {
  withExamples(program.command('passphrase'), 'passphrase', 'passphrase --new-passphrase-file new.txt')
    .description("change the vault's passphrase")
    .option('--new-passphrase-file <file>', 'read the new one from a file (or set $TRAPSEAL_NEW_PASSPHRASE)')
    .action(
      action(async (cli, { newPassphraseFile: file }: { newPassphraseFile?: string }) => {
        const { changePassphrase } = await import('../../operations/identity.ts');
        await cli.unlock();
        const current = await cli.passphrase();
        const given = file === undefined ? process.env.TRAPSEAL_NEW_PASSPHRASE : readPassphraseFile(file);
        const changed = await cli.call(changePassphrase, { current, next: given ?? (await promptForNewPassphrase()) });
        cli.print(changed, () => ['Changed the passphrase. Earlier backups still open with the old one.']);
      }),
    );

  withOutput(withExamples(program.command('backup'), 'backup --out vault.trapbackup'), 'the backup')
    .description('write the whole vault as one encrypted file')
    .action(
      action(async (cli, flags: OutputFlags) => {
        const made = await cli.call((await import('../../operations/backup.ts')).backup, flags);
        cli.print(made, () => [`Wrote ${shortPath(made.out)}. It opens with the passphrase that the vault has now.`]);
      }),
    );

  withExamples(program.command('restore'), 'restore vault.trapbackup --vault ~/restored')
    .description('make a vault from a backup, in an empty folder')
    .argument('<file>', 'the backup')
    .action(
      action(async (cli, file: string) => {
        const { restore } = await import('../../operations/backup.ts');
        const made = await cli.call(restore, { file, passphrase: await cli.passphrase() });
        cli.print(made, () => [
          `Restored the vault into ${shortPath(made.vault)}.`,
          'The ledger of each set that it keeps now says so. Stop using any other copy of this vault.',
        ]);
      }),
    );
}

export function addIdentityCommands(program: Command): void {
  program.commandsGroup('Your identity and vault:');

  withExamples(program.command('init'), 'init --name "Release team"')
    .description('make an identity, and a vault around it')
    .requiredOption('--name <name>', 'what others will see beside your fingerprint')
    .action(
      action(async (cli, { name }: { name: string }) => {
        const { init } = await import('../../operations/identity.ts');
        (await import('../../../store/vault.ts')).Vault.assertAbsent(cli.session.dir);
        const made = await cli.call(init, { name, passphrase: await cli.passphrase(promptForNewPassphrase) });
        cli.print(made, () => [
          'Made a new identity.',
          facts({ Name: made.name, Fingerprint: made.fingerprint, Vault: made.vault }),
          caution('The passphrase cannot be recovered. Without it, this vault is lost.'),
          next(`write the file that tells others who you are: ${cli.command`id --out me.trapid`}`),
        ]);
      }),
    );

  withOutput(withExamples(program.command('id'), 'id --out me.trapid'), 'the public identity')
    .description('write the public half of your identity')
    .action(
      action(async (cli, flags: OutputFlags) => {
        const me = await cli.call((await import('../../operations/people.ts')).writeIdentity, flags);
        cli.print(me, () => [
          `Wrote ${shortPath(me.out)}. It holds no secret.`,
          facts({ Name: me.name, Fingerprint: me.fingerprint }),
          next('hand it over, and read the fingerprint aloud so that they know it is yours.'),
        ]);
      }),
    );

  addPeopleCommands(program);
  addVaultCommands(program);
}
