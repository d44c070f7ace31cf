import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import nacl from 'tweetnacl';
import { afterAll } from 'vitest';
import { unwatched } from '../../main/base/work.ts';
import { generateKeys, identityOf } from '../../main/custody/identity.ts';
import { Session } from '../../main/operations/session.ts';
import { Vault } from '../../store/vault.ts';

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

/** What scrypt makes of PASSPHRASE with this salt. */
const STRETCHING = { logN: 17, salt: '0'.repeat(32) };
const STRETCHED = Buffer.from('399d2e9df8d1747b50cb1b1e362f15cd1489dac0938debc59717fa23abc9c7d8', 'hex');

/** What `init` makes, without its half second of scrypt. Unlocking it costs what it always does. */
function newVault(dir, name) {
  const { person, secretKeys } = generateKeys(name);
  const [keys, nonce] = [Buffer.concat([randomBytes(32), secretKeys]), randomBytes(24)];
  const box = Buffer.concat([nonce, nacl.secretbox(keys, nonce, STRETCHED)]);
  const vault = new Vault(dir, keys);
  vault.sql('INSERT INTO owner VALUES (1, ?, ?, ?)').run(JSON.stringify(person), JSON.stringify(STRETCHING), box);
  return vault;
}

/** Someone with a real vault, who calls operations as the window and the command line do. */
export async function someone(name = 'Sealer') {
  const dir = tempFolder();
  const session = new Session(dir).use(newVault(dir, name));
  sessions.push(session);
  const call = (operation, input = {}, work = {}) => operation.call(input, { ...unwatched, ...work, session });
  return { dir, session, vault: session.vault, person: identityOf(session.vault).person, call };
}
