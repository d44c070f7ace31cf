import { execFile } from 'node:child_process';
import { accessSync, constants, existsSync, lstatSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { TrapsealError } from '../base/errors.ts';
import { MB } from '../base/limits.ts';
import { isWithin, isWithinAny, realHome, realPath, SYSTEM_FOLDERS } from './paths.ts';

/** What a command needs from outside its folder. */
export interface Program {
  command: string[];
  /** Folders to put first on its PATH. */
  path: string[];
  readable: string[];
  /** It calls for `node`, and none is installed. */
  borrowsRuntime: boolean;
}

const INTERPRETER = /^(node|python|pypy|ruby|perl|php|deno|bun|java|Rscript|julia|bash|zsh)[\d.]*$/;
const MENTIONS = { node: /\b(node|npm|npx)\b/, python3: /\b(python|pip)3?\b/ };
/** The parts of an installation that run it. The rest, as in ~/.local or ~/.cargo, may hold anything. */
const INSTALLED = ['bin', 'lib', 'lib64', 'libexec', 'conf', 'ssl', 'share/zoneinfo', 'pyvenv.cfg'];
const SHIM = /[\\/](shims|\.volta[\\/]bin)[\\/][^\\/]+$/;
const WHERE_AM_I: [RegExp, string[]][] = [
  [/^python[\d.]*$/, ['-I', '-S', '-c', 'import sys; print(sys.executable)']],
  [/^node$/, ['-p', 'process.execPath']],
  [/^ruby$/, ['-e', 'puts RbConfig.ruby']],
];

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function allOnPath(name: string): string[] {
  const endings = process.platform === 'win32' ? ['.exe', ''] : [''];
  const folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  return folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))).filter(isExecutable);
}

export const onPath = (name: string): string | undefined => allOnPath(name)[0];

/** A version manager's shim needs the home folder, so it is asked here, away from any file of the design's. */
async function behindShim(shim: string): Promise<string | undefined> {
  const name = basename(shim);
  const question = WHERE_AM_I.find(([pattern]) => pattern.test(name))?.[1];
  if (!question) {
    const owner = Object.entries(MENTIONS).find(([, pattern]) => pattern.test(name))?.[0];
    const interpreter = owner && (await findInstalled(owner));
    return interpreter ? [join(dirname(interpreter), name)].find(isExecutable) : undefined;
  }
  const env = { ...process.env, TRAPSEAL_PASSPHRASE: undefined };
  const answer = await promisify(execFile)(shim, question, { cwd: '/', env, timeout: 30_000 }).catch(() => undefined);
  return answer?.stdout.trim();
}

async function findInstalled(name: string): Promise<string | undefined> {
  for (const found of allOnPath(name)) {
    const real = SHIM.test(found) ? await behindShim(found) : found;
    if (real) return real;
  }
  return undefined;
}

/** A path, and each link on the way from it to a real file. */
function linkChain(path: string): string[] {
  if (!lstatSync(path).isSymbolicLink()) return [path, realPath(path)];
  return [path, ...linkChain(resolve(realPath(dirname(path)), readlinkSync(path)))];
}

function installationOf(file: string): string[] {
  const prefix = dirname(dirname(file));
  if (basename(dirname(file)) !== 'bin' || isWithin(realHome(), realPath(prefix))) return [file];
  return INSTALLED.map((part) => join(prefix, part)).filter(existsSync);
}

/** Trapseal's own runtime: Node, or the folder that Electron loads its libraries from. */
export function runtimeFiles(): string[] {
  if (!process.versions.electron) return installationOf(process.execPath);
  return [process.platform === 'darwin' ? resolve(process.execPath, '../..') : dirname(process.execPath)];
}

function scriptText(path: string): string {
  try {
    const found = statSync(path);
    return found.isFile() && found.size < MB ? readFileSync(path, 'latin1') : '';
  } catch {
    return '';
  }
}

const cannotStart = (name: string, problem: string, hint: string) =>
  new TrapsealError('cannot-start', `The program "${name}" ${problem}.`, hint);

async function locate(name: string, folder: string): Promise<string | undefined> {
  if (basename(name) === name) {
    const found = (await findInstalled(name)) ?? (name === 'python' ? await findInstalled('python3') : undefined);
    if (found || name === 'node') return found;
    const hint = existsSync(join(folder, name))
      ? `To start the file of that name, write ./${name} or put its interpreter first.`
      : 'Install it, or add its folder to PATH.';
    throw cannotStart(name, 'is not installed', hint);
  }
  const file = resolve(folder, name);
  if (!existsSync(file)) throw cannotStart(name, 'does not exist', "A path starts from the design's folder.");
  if (!isExecutable(file)) throw cannotStart(name, 'is not executable', 'Use chmod +x, or put its interpreter first.');
  return allOnPath(basename(file)).includes(file) && SHIM.test(file) ? ((await behindShim(file)) ?? file) : file;
}

/**
 * A stranger wrote the command and the folder's links. So they open up only what the keeper has on PATH, or an
 * interpreter, and never a file that they merely name.
 */
function needsOf(file: string, visible: string[]): string[] {
  const chain = linkChain(file);
  const isInstalled = (link: string) => allOnPath(basename(link)).includes(link) || link === process.execPath;
  if (!chain.some(isInstalled) && !INTERPRETER.test(basename(realPath(file)))) return [];
  if (realPath(file) === process.execPath && process.versions.electron) return runtimeFiles();
  return chain.filter((link) => !isWithinAny(link, visible)).flatMap(installationOf);
}

export async function resolveProgram([name, ...args]: string[], folder: string): Promise<Program> {
  if (!name) throw new TrapsealError('usage', 'There is no command to run.', 'Put it after --, as in: -- node main.js');
  const main = await locate(name, folder);
  const files = main ? [main] : [];
  let borrowsRuntime = !main;

  // Scripts start interpreters by name, and should get the keeper's as a command does.
  const scripts = [name, ...args].map((word) => resolve(folder, word)).filter((path) => isWithin(path, folder));
  const text = [basename(name), ...args, ...scripts.map(scriptText)].join('\n');
  for (const [interpreter, pattern] of Object.entries(MENTIONS)) {
    if (!pattern.test(text) || (INTERPRETER.test(basename(name)) && pattern.test(basename(name)))) continue;
    const found = await findInstalled(interpreter);
    if (found) files.push(found);
    else borrowsRuntime ||= interpreter === 'node';
  }
  // A virtual environment that set-up made, or that lies in the folder, links to its interpreter.
  const environments = ['.venv', 'venv'].map((venv) => join(folder, venv, 'bin/python')).filter(isExecutable);
  const needs = [...files, ...environments].flatMap((file) => needsOf(file, [...SYSTEM_FOLDERS, folder]));
  return {
    command: [main ?? 'node', ...args],
    path: files.map(dirname).filter((path) => !isWithinAny(path, SYSTEM_FOLDERS)),
    readable: [...needs, ...(borrowsRuntime ? runtimeFiles() : [])],
    borrowsRuntime,
  };
}
