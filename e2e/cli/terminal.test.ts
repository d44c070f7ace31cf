// What only shows in a real terminal, which `script` provides.
import { spawn } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { quote } from 'shlex';
import { expect, test } from 'vitest';
import { ITEMS, jsonLines } from '../support/ceremony.ts';
import { CLI } from '../support/cli.ts';
import { PASSPHRASE, someone } from '../support/vaults.ts';

const keeper = await someone('Keeper');
const trapseal = `${quote(process.execPath)} ${quote(CLI)}`;

/** Runs a shell command in a terminal of 80 columns, and types `typed` at the passphrase prompt and `text` when asked for it. */
function inTerminal(command, { typed, text, env } = {}) {
  const child = spawn('script', ['-qec', `stty cols 80; ${command}`, '/dev/null'], {
    env: { PATH: process.env.PATH, TERM: 'xterm', TRAPSEAL_VAULT: keeper.dir, ...env },
  });
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (printed) => {
    screen += printed;
    if (screen.endsWith('Ctrl-D.\r\n')) child.stdin.write(`${text}\r\x04`);
    if (screen.endsWith('Passphrase: ')) child.stdin.write(typed);
  });
  return new Promise((resolve) => child.on('close', (code) => resolve({ code, screen })));
}

test.runIf(process.platform === 'linux').each([
  [`${PASSPHRASE}\r`, 0, 'Added'],
  ['\x03', 130, 'Cancelled'],
])('the passphrase is asked for, unseen, while items come down a pipe (%j)', async (typed, code, words) => {
  const result = await inTerminal(`printf %s ${quote(jsonLines(ITEMS))} | ${trapseal} import - --set piped`, { typed });
  expect(result).toMatchObject({ code, screen: expect.stringContaining(words) });
  expect(result.screen).not.toContain(PASSPHRASE);
});

test.runIf(process.platform === 'linux')('it is asked for, unseen, after text that was typed on stdin', async () => {
  const result = await inTerminal(`${trapseal} draft new typed --forbid -`, { text: 'word', typed: `${PASSPHRASE}\r` });
  expect(result).toMatchObject({ code: 0, screen: expect.stringContaining('Made the draft') });
  expect(result.screen).not.toContain(PASSPHRASE);
});

test.runIf(process.platform === 'linux')(
  'output that cannot be stored is a failure, and a closed pipe is none',
  async () => {
    const { screen } = await inTerminal(
      `${trapseal} -V > /dev/full; echo "full $?"; (${trapseal} -h; echo "closed $?" >&2) | true`,
    );
    expect(screen).toMatch(/The disk is full.*full 2\r\nclosed 0/s);
  },
);

test.runIf(process.platform === 'linux')(
  'text and tables fit the terminal, in colour unless NO_COLOR is set',
  async () => {
    const show = `${trapseal} show fixtures/frozen/v1/set.trapset --practice`;
    const [{ screen }, plain] = await Promise.all([inTerminal(show), inTerminal(show, { env: { NO_COLOR: '1' } })]);
    const lines = stripVTControlCharacters(screen).split('\r\n');
    expect(lines.filter((line) => line.length > 80)).toEqual([]);
    expect([screen.includes('\x1b['), plain.screen.includes('\x1b[')]).toEqual([true, false]);
  },
);
