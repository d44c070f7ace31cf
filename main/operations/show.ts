import { z } from 'zod';
import { describeFile } from '../audit/describe.ts';
import { recogniser } from '../custody/known-people.ts';
import { readAnyFile } from '../custody/signed-file.ts';
import { path, publicOperation } from './operation.ts';

/** Any Trapseal file, told apart by `kind`. A person whose `trust` is "you" is the vault's owner. */
export const show = publicOperation(z.object({ file: path }), async ({ file }, { session }) =>
  describeFile(await readAnyFile(file), recogniser(session.dir)),
);
