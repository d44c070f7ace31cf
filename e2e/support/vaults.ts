import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll } from 'vitest';
import { unwatched } from '../../main/base/work.ts';
import { createVault, identityOf } from '../../main/custody/identity.ts';
import { Session } from '../../main/operations/session.ts';

export const PASSPHRASE = 'correct horse battery staple';

/** Public files that some tests read. They are not part of the project, so those tests are skipped without them. */
export const publicData = resolve(process.env.TRAPSEAL_TEST_DATA ?? join(import.meta.dirname, '../../../shared/data'));
export const hasPublicData = existsSync(publicData);

const root = mkdtempSync(join(tmpdir(), 'trapseal-test-'));
const sessions = [];
afterAll(() => {
  for (const session of sessions) session.lock();
  rmSync(root, { recursive: true, force: true });
});

/** A new folder, removed when the test file ends. */
export const tempFolder = () => mkdtempSync(join(root, 'folder-'));
/** A path at which there is nothing yet. */
export const tempPath = (name = 'file') => join(root, `${randomBytes(4).toString('hex')}-${name}`);

/** Someone with a real vault, who calls operations as the window and the command line do. */
export async function someone(name = 'Sealer') {
  const dir = tempFolder();
  const session = new Session(dir).use(await createVault(dir, name, PASSPHRASE));
  sessions.push(session);
  const call = (operation, input = {}, work = {}) => operation.call(input, { ...unwatched, ...work, session });
  return { dir, session, vault: session.vault, person: identityOf(session.vault).person, call };
}
