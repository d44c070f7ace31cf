import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { TrapsealError } from '../base/errors.ts';

export const readPassphraseFile = (path: string): string => readFileSync(path, 'utf8').replace(/\r?\n$/, '');

function prompt(question: string): Promise<string> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new TrapsealError(
      'usage',
      'A passphrase is needed, and there is no terminal to ask on.',
      'Pass --passphrase-file FILE or set TRAPSEAL_PASSPHRASE.',
    );
  }
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: process.stdin, output: unseen, terminal: true });
  process.stderr.write(question);
  return new Promise<string>((resolve, reject) => {
    reader.once('line', resolve);
    reader.once('close', () => reject(new TrapsealError('cancelled', 'Cancelled.')));
  }).finally(() => {
    reader.close();
    process.stderr.write('\n');
  });
}

export async function promptForNewPassphrase(): Promise<string> {
  const passphrase = await prompt('New passphrase (it cannot be recovered): ');
  if (passphrase === (await prompt('Again: '))) return passphrase;
  throw new TrapsealError('usage', 'The two passphrases differ.', 'Try again.');
}

/** The passphrase from a file, the environment or a prompt, in that order. */
export async function findPassphrase(file: string | undefined, ask = () => prompt('Passphrase: ')): Promise<string> {
  return file === undefined ? process.env.TRAPSEAL_PASSPHRASE || ask() : readPassphraseFile(file);
}
