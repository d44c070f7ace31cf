import { statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { TrapsealError } from '../base/errors.ts';
import { isWithin, realHome, realPath } from './paths.ts';
import { MEMORY_FOLDER } from './workspace.ts';

/** The granted folders, by the paths that were given and by their real ones. */
export function grantedFolders(folders: string[], vault: string | undefined): string[] {
  const guarded = [
    [realHome(), 'your home folder'],
    [vault, 'your vault'],
    [tmpdir(), 'the files of other runs'],
    [MEMORY_FOLDER, 'the files of other runs'],
    ['/proc', 'other processes'],
  ] as const;
  return folders.flatMap((folder) => {
    if (!statSync(folder, { throwIfNoEntry: false })) {
      throw new TrapsealError('not-found', `There is no folder at ${folder} to grant.`, 'Check the path.');
    }
    const real = realPath(folder);
    const exposed = guarded.find(([path]) => path && isWithin(realPath(path), real));
    if (!exposed) return [real, resolve(folder)];
    throw new TrapsealError(
      'refused',
      `Granting ${folder} would expose ${exposed[1]}.`,
      'Grant only the folder that holds what is needed.',
    );
  });
}

export function grantedVariables(names: string[]): Record<string, string> {
  return Object.fromEntries(
    names.map((name) => {
      const value = process.env[name];
      if (name.toUpperCase() === 'TRAPSEAL_PASSPHRASE') {
        throw new TrapsealError('refused', 'The passphrase cannot be granted.');
      }
      if (value !== undefined) return [name, value];
      throw new TrapsealError('usage', `The variable ${name} is granted, but not set.`, 'Set it, then start Trapseal.');
    }),
  );
}
