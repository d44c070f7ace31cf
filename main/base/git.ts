import { execFile, execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { TrapsealError } from './errors.ts';
import { LIMITS, tooLarge } from './limits.ts';

export function repositoryRoot(folder: string): string | undefined {
  const here = resolve(folder);
  if (existsSync(join(here, '.git'))) return here;
  return dirname(here) === here ? undefined : repositoryRoot(dirname(here));
}

/** The repository may be someone else's, and its settings can name programs to run. */
const GUARDS = ['-c', 'core.fsmonitor=false', '-c', 'log.showSignature=false'];
const guardedEnv = () => ({ ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_OPTIONAL_LOCKS: '0' });

/** Git's answer, or `undefined` outside a repository, without git, or where it has none. */
function git(folder: string, ...args: string[]): string | undefined {
  if (!repositoryRoot(folder)) return undefined;
  try {
    return execFileSync('git', [...GUARDS, ...args], {
      cwd: folder,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'ignore'],
      env: guardedEnv(),
      timeout: 10_000,
    }).trim();
  } catch {
    return undefined;
  }
}

/** The commit that a folder is checked out at, and whether the folder differs from it. */
export function checkedOutCommit(folder: string): { commit: string; dirty: boolean } | undefined {
  const commit = git(folder, 'rev-parse', '--verify', 'HEAD');
  return commit ? { commit, dirty: git(folder, 'status', '--porcelain', '--', '.') !== '' } : undefined;
}

/** The first commit that holds exactly these bytes, under any name. */
export function firstCommitHolding(file: string): { commit: string; date: string } | undefined {
  const folder = dirname(resolve(file));
  const object = git(folder, 'hash-object', '--no-filters', '--', resolve(file));
  const log =
    object && git(folder, 'log', '--reverse', '--topo-order', '-s', '--format=%H %cI', `--find-object=${object}`);
  const [commit, date] = log?.split('\n')[0]?.split(' ') ?? [];
  return commit && date ? { commit, date } : undefined;
}

const PLAIN_DIFF = '--no-ext-diff --no-textconv --no-color --no-relative --src-prefix=a/ --dst-prefix=b/ -M -U12';

/** What a commit changed, or what the commits of `A..B` did since the two parted. `undefined` if git knows neither. */
export async function gitDiff(folder: string, range: string, signal: AbortSignal): Promise<string | undefined> {
  const [command, revisions] = range.includes('..')
    ? [['diff'], range.replace(/\.{2,3}/, '...')]
    : [['show', '--format=', '-m', '--first-parent'], `${range}^{commit}`];
  const args = [...GUARDS, ...command, ...PLAIN_DIFF.split(' '), '--end-of-options', revisions, '--'];
  try {
    const options = { cwd: folder, env: guardedEnv(), maxBuffer: LIMITS.diffBytes, signal };
    return (await promisify(execFile)('git', args, options)).stdout;
  } catch (error) {
    signal.throwIfAborted();
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') throw tooLarge('The diff', LIMITS.diffBytes, 'bytes');
    if (code === 'ENOENT')
      throw new TrapsealError('cannot-start', 'Git is not installed.', 'Give a diff file instead.');
    return undefined;
  }
}
