import { existsSync } from 'node:fs';
import { basename, parse, resolve } from 'node:path';
import { TrapsealError } from '../../base/errors.ts';
import { gitDiff, repositoryRoot } from '../../base/git.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Work } from '../../base/work.ts';
import { STDIN } from '../import/rows/source.ts';
import { readLossyText } from '../read-text.ts';

export interface Change {
  text: string;
  /** What to call it. */
  origin: string;
  /** The cohort of its candidates, unless another is given. */
  cohort?: string;
  /** Where it lies in plain text. */
  file?: string;
}

/** `diff` is a file, `-` for stdin, or else a commit or a range of the repository around `repo`. */
export async function readChange(diff: string, repo: string | undefined, work: Work): Promise<Change> {
  if (diff === STDIN) return { text: await readLossyText(diff, LIMITS.diffBytes, work), origin: 'stdin' };
  if (repo === undefined && existsSync(diff)) {
    const text = await readLossyText(diff, LIMITS.diffBytes, work);
    return { text, origin: basename(diff), cohort: parse(diff).name, file: resolve(diff) };
  }
  const folder = resolve(repo ?? '.');
  const isRepository = existsSync(folder) && repositoryRoot(folder) !== undefined;
  const text = isRepository ? await gitDiff(folder, diff, work.signal) : undefined;
  if (text !== undefined) return { text, origin: diff, cohort: diff };
  const noFile = repo === undefined ? `There is no file at ${diff}, and ` : '';
  throw new TrapsealError(
    'not-found',
    isRepository
      ? `${noFile}git finds no commit or range "${diff}" in ${folder}.`
      : `${noFile}${folder} is not in a git repository.`,
    'Give a diff file, a commit, or a range such as main..feature.',
  );
}
