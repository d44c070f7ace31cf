import { resolve } from 'node:path';
import { z } from 'zod';
import { restoreBackup, writeBackup } from '../custody/backup.ts';
import { destination, operation, path, publicOperation } from './operation.ts';

export const backup = operation(z.object(destination), async (input, context) => {
  const { out, statement } = await writeBackup(context.vault, input, context);
  return { out, created: statement.created };
});

/** Restores into an empty folder: the session's own, unless `into` names another. The vault stays locked. */
export const restore = publicOperation(
  z.object({ file: path, passphrase: z.string(), into: path.optional() }),
  async ({ file, passphrase, into }, context) => {
    const vault = resolve(into ?? context.session.dir);
    await restoreBackup(file, vault, passphrase, context);
    return { vault };
  },
);
