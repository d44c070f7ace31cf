import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { databasePath, peek } from '../../store/database.ts';
import { BODIES_FOLDER, bodiesInUse, bodyPath } from '../../store/files.ts';
import { hasLedger } from '../../store/ledger.ts';
import { stretchingSchema, unwrap } from '../../store/passphrase.ts';
import { Vault } from '../../store/vault.ts';
import { TrapsealError } from '../base/errors.ts';
import { type Destination, holdsFiles, writeDurably, writeOutputFolder } from '../base/output.ts';
import { withScratch } from '../base/scratch.ts';
import { breathe, type Work } from '../base/work.ts';
import { decrypt, deriveAgeKey, encrypt, recipientOf } from './age.ts';
import { damaged, format, sign } from './envelope.ts';
import { identityOf } from './identity.ts';
import { KeptSet } from './kept-set.ts';
import { manifestFormat } from './manifest.ts';
import { type Part, readParts, writeParts } from './parts.ts';
import { readBlob, readExtent, readFileAs, wholeFile, writeSignedFile } from './signed-file.ts';
import { storedFiles } from './vault-files.ts';

export const backupFormat = format('backup', 1, { stretching: stretchingSchema, keys: z.base64() });

const PART_NAME = new RegExp(`^(vault\\.db|${BODIES_FOLDER}/[0-9a-f-]{36})$`);

/** One file that holds the whole vault, under the passphrase that the vault has now. */
export function writeBackup(vault: Vault, destination: Destination, work: Work) {
  const owner = identityOf(vault);
  const { wrapped, keys } = vault.backupKeys();
  return withScratch(async (snapshot) => {
    await vault.db.backup(databasePath(snapshot));
    const bodies = peek(snapshot, bodiesInUse) ?? [];
    const partOf = (name: string, path: string): Part => ({
      name,
      length: statSync(path).size,
      content: readExtent(wholeFile(path)),
    });
    async function* parts() {
      yield partOf('vault.db', databasePath(snapshot));
      for (const [done, body] of bodies.entries()) {
        await breathe(work, { step: 'Backing up', done, total: bodies.length });
        yield partOf(`${BODIES_FOLDER}/${body}`, bodyPath(vault, body));
      }
    }
    const recipient = await recipientOf(await deriveAgeKey(keys, 'backup'));
    const blob = encrypt(recipient, writeParts({ kind: 'backup', signer: owner.person }, parts()));
    return writeSignedFile(destination, [blob], (blobs) =>
      sign(owner, backupFormat, { blobs, stretching: wrapped.stretching, keys: wrapped.box.toString('base64') }),
    );
  }, vault.dir);
}

/** Runs since the backup are lost to its ledgers, so each says that it was restored. */
function noteRestore(vault: Vault, backupMade: string): void {
  for (const set of storedFiles(vault, manifestFormat)) {
    if (hasLedger(vault, set.hash)) new KeptSet(vault, set).append({ type: 'restored', backupMade });
  }
}

export async function restoreBackup(path: string, dir: string, passphrase: string, work: Work): Promise<void> {
  const file = await readFileAs(path, backupFormat);
  if (holdsFiles(dir)) {
    throw new TrapsealError(
      'exists',
      `${dir} is not empty, and a restore replaces nothing.`,
      'Restore into a new folder with --vault DIR.',
    );
  }
  const { statement } = file;
  const keys = await unwrap(
    { stretching: statement.stretching, box: Buffer.from(statement.keys, 'base64') },
    passphrase,
  );
  const plain = decrypt(await deriveAgeKey(keys, 'backup'), readBlob(file, 0), path);
  await writeOutputFolder({ out: dir }, async (staged) => {
    mkdirSync(join(staged, BODIES_FOLDER));
    for await (const { name, content } of readParts(plain, { kind: 'backup', signer: statement.signer }, path)) {
      if (!PART_NAME.test(name)) throw damaged(path, 'it holds a file that no vault has');
      await breathe(work, { step: 'Restoring' });
      await writeDurably(join(staged, name), content, 0o600);
    }
    const vault = await Vault.unlock(staged, passphrase);
    try {
      noteRestore(vault, statement.created);
    } finally {
      vault.close();
    }
  });
}
