import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { join as shellJoin } from 'shlex';
import { expect, test } from 'vitest';
import { ERROR_CODES } from '../../main/base/errors.ts';
import { buildProgram } from '../../main/cli/program.ts';
import { quickCli } from '../support/cli.ts';
import { expectUnderstood } from '../support/usage.ts';
import { PASSPHRASE, tempFolder } from '../support/vaults.ts';

const root = join(import.meta.dirname, '../..');
const read = (page) => readFileSync(join(root, page), 'utf8');
const pages = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...readdirSync(join(root, 'docs'), { recursive: true }).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));
const blocksOf = (page, kind) =>
  [...read(page).matchAll(/^```(\w+)\n(.*?)^```$/gms)]
    .flatMap(([, its, block]) => (its === kind ? block : []))
    .join('');
const scriptOf = (page) => blocksOf(page, 'sh');

test.concurrent.each(pages.filter(scriptOf))('the commands in %s work', { timeout: 300_000 }, async (page) => {
  const [home, cwd] = [tempFolder(), tempFolder()];
  cpSync(join(root, 'fixtures'), join(cwd, 'fixtures'), { recursive: true });
  mkdirSync(join(home, 'bin'));
  writeFileSync(
    join(home, 'bin/trapseal'),
    `#!/bin/sh\nexec ${shellJoin([process.execPath, ...quickCli.args])} "$@"\n`,
    { mode: 0o755 },
  );
  const PATH = `${join(home, 'bin')}:${dirname(process.execPath)}:${process.env.PATH}`;
  const env = { ...quickCli.env, PATH, HOME: home, TMPDIR: tempFolder(), TRAPSEAL_PASSPHRASE: PASSPHRASE };
  const failure = await new Promise((resolve) => {
    execFile('bash', ['-exo', 'pipefail', '-c', scriptOf(page)], { cwd, env }, (error, _, stderr) =>
      resolve(error && stderr.slice(-1500)),
    ).stdin.end();
  });
  expect(failure).toBeNull();
});

test("the commands that need the reader's own files are understood", () => {
  const commands = pages.flatMap(
    (page) =>
      blocksOf(page, 'text')
        .replaceAll('\\\n', '')
        .match(/(?<=^trapseal ).*/gm) ?? [],
  );
  expect(commands).not.toEqual([]);
  for (const command of commands) expectUnderstood(command);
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

test('the page on the command line names every command and error code', () => {
  const commands = buildProgram().commands.map((command) => command.name());
  expect(commands).toContain('unseal');
  const named = (word) => new RegExp(`\`${word}[\` ]`).test(read('docs/cli.md'));
  expect([...commands, ...ERROR_CODES].filter((word) => !named(word))).toEqual([]);
});
