import { z } from 'zod';
import { verifyFiles } from '../audit/verify.ts';
import { recogniser } from '../custody/known-people.ts';
import { path, pinnedCommit, publicOperation } from './operation.ts';

/** Checks files alone and against each other. With `commit`, each must belong to that set. */
export const verify = publicOperation(
  z.object({ files: z.array(path).min(1), commit: pinnedCommit.optional() }),
  ({ files, commit }, context) => verifyFiles(files, commit, recogniser(context.session.dir), context),
);
