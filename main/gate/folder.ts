import { existsSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { withScratch } from '../base/scratch.ts';
import type { Program } from './child.ts';

/**
 * A fresh working folder with a link to each entry of the project. The gate finds its code and policy files where
 * it expects them, and the state that it creates there is gone by the next case.
 */
export function withCaseFolder<T>(project: string, use: (folder: string) => Promise<T>): Promise<T> {
  const entries = readdirSync(project);
  return withScratch((folder) => {
    for (const name of entries) symlinkSync(join(project, name), join(folder, name), 'junction');
    return use(folder);
  });
}

/** Where the files that a command names are looked for. */
export interface Origin {
  project: string;
  /** For relative paths, in order. */
  bases: string[];
  /** `node` means Trapseal's own runtime, so that the example gates need nothing installed. */
  ownNode?: boolean;
  env?: NodeJS.ProcessEnv;
}

export const PROJECT_VARIABLE = /\$\{CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT)\}|\$CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT)\b/g;
const SHELL_WORD = /(?:"[^"]*"|'[^']*'|\\.|[^\s;&|<>()"'\\])+/g;

/** The real path of the file that a word names. Started through a link, a script can mistake where or what it is. */
function realFile(word: string, { project, bases, ownNode }: Origin): string | undefined {
  if (ownNode && word === 'node') return process.execPath;
  const path = word.replace(PROJECT_VARIABLE, () => project);
  if (!/[./]/.test(path)) return undefined;
  return bases.map((base) => resolve(base, path)).find((file) => existsSync(file) && statSync(file).isFile());
}

const environmentOf = ({ ownNode, env }: Origin) => (ownNode ? { ELECTRON_RUN_AS_NODE: '1' } : env);

export const directProgram = (argv: string[], origin: Origin): Program => ({
  argv: argv.map((word) => realFile(word, origin) ?? word),
  env: environmentOf(origin),
});

export function shellProgram(command: string, origin: Origin): Program {
  const anchored = command.replace(SHELL_WORD, (word) => {
    const unquoted = word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2');
    const file = realFile(unquoted, origin);
    return file && file !== unquoted ? `'${file.replaceAll("'", "'\\''")}'` : word;
  });
  return { argv: ['sh', '-c', anchored], env: environmentOf(origin) };
}
