import { openSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { ReadStream } from 'node:tty';
import { TrapsealError } from '../base/errors.ts';

export const readPassphraseFile = (path: string): string => readFileSync(path, 'utf8').replace(/\r?\n$/, '');

/** Items or a reason may come down a pipe, or have ended stdin, while someone still sits at the terminal. */
function openKeyboard(): ReadStream | undefined {
  if (!process.stderr.isTTY) return undefined;
  if (process.stdin.isTTY && !process.stdin.readableEnded) return process.stdin;
  try {
    return new ReadStream(openSync('/dev/tty', 'r'));
  } catch {
    return undefined;
  }
}

function prompt(question: string): Promise<string> {
  const keyboard = openKeyboard();
  if (!keyboard) {
    throw new TrapsealError(
      'usage',
      'A passphrase is needed, and there is no terminal to ask on.',
      'Pass --passphrase-file FILE or set TRAPSEAL_PASSPHRASE.',
    );
  }
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: keyboard, output: unseen, terminal: true });
  process.stderr.write(question);
  return new Promise<string>((resolve, reject) => {
    reader.once('line', resolve);
    reader.once('close', () => reject(new TrapsealError('cancelled', 'Cancelled.')));
  }).finally(() => {
    reader.close();
    if (keyboard !== process.stdin) keyboard.destroy();
    process.stderr.write('\n');
  });
}

export async function promptForNewPassphrase(): Promise<string> {
  const passphrase = await prompt('New passphrase (it cannot be recovered): ');
  if (passphrase === '') throw new TrapsealError('usage', 'A passphrase cannot be empty.', 'Try again.');
  if (passphrase === (await prompt('Again: '))) return passphrase;
  throw new TrapsealError('usage', 'The two passphrases differ.', 'Try again.');
}

/** The passphrase from a file, the environment or a prompt, in that order. */
export async function findPassphrase(file: string | undefined, ask = () => prompt('Passphrase: ')): Promise<string> {
  return file === undefined ? process.env.TRAPSEAL_PASSPHRASE || ask() : readPassphraseFile(file);
}
