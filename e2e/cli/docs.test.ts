import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ERROR_CODES } from '../../main/base/errors.ts';
import { CLI, trapseal } from '../support/cli.ts';
import { PASSPHRASE, tempFolder } from '../support/vaults.ts';

const root = join(import.meta.dirname, '../..');
const read = (page) => readFileSync(join(root, page), 'utf8');
const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(root, 'docs'), { recursive: true }).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));
const scriptOf = (page) => [...read(page).matchAll(/^```sh\n(.*?)^```$/gms)].map(([, block]) => block).join('');

test.concurrent.each(pages.filter(scriptOf))('the commands in %s work', { timeout: 300_000 }, async (page) => {
  const [home, cwd] = [tempFolder(), tempFolder()];
  cpSync(join(root, 'fixtures'), join(cwd, 'fixtures'), { recursive: true });
  mkdirSync(join(home, 'bin'));
  writeFileSync(join(home, 'bin/trapseal'), `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`, { mode: 0o755 });
  const PATH = `${join(home, 'bin')}:${dirname(process.execPath)}:${process.env.PATH}`;
  const env = { PATH, HOME: home, TMPDIR: tempFolder(), TRAPSEAL_PASSPHRASE: PASSPHRASE };
  const failure = await new Promise((resolve) => {
    execFile('bash', ['-exo', 'pipefail', '-c', scriptOf(page)], { cwd, env }, (error, _, stderr) =>
      resolve(error && stderr.slice(-1500)),
    ).stdin.end();
  });
  expect(failure).toBeNull();
});

test.each(pages)('the links in %s lead somewhere', (page) => {
  const anchorsOf = (text) =>
    [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(root, target)) || (anchor && !anchorsOf(read(target)).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the page on the command line names every command and error code', async () => {
  const commands = [...(await trapseal(['--help'])).stdout.matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name);
  expect(commands).toContain('unseal');
  const named = (word) => new RegExp(`\`${word}[\` ]`).test(read('docs/cli.md'));
  expect([...commands, ...ERROR_CODES].filter((word) => !named(word))).toEqual([]);
});
