import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export function repositoryRoot(folder: string): string | undefined {
  const here = resolve(folder);
  if (existsSync(join(here, '.git'))) return here;
  return dirname(here) === here ? undefined : repositoryRoot(dirname(here));
}

/** Git's answer, or `undefined` outside a repository, without git, or where it has none. */
function git(folder: string, ...args: string[]): string | undefined {
  if (!repositoryRoot(folder)) return undefined;
  try {
    // The repository may be someone else's, and its settings can name programs to run.
    return execFileSync('git', ['-c', 'core.fsmonitor=false', '-c', 'log.showSignature=false', ...args], {
      cwd: folder,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'ignore'],
      env: { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_OPTIONAL_LOCKS: '0' },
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
