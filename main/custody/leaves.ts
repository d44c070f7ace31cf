import { on } from 'node:events';
import { lineBatches } from '../base/bytes.ts';
import { type Failure, TrapsealError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { startThread, WORTH_A_THREAD } from '../base/thread.ts';
import { decrypt } from './age.ts';
import type { SetFile } from './manifest.ts';
import { MerkleTree } from './merkle.ts';
import { readBlob } from './signed-file.ts';

export const notAsCommitted = (message: string) =>
  new TrapsealError('not-as-committed', message, 'The sealer signed a set that differs from its own manifest.');

/** A set's lines. Throws at its end if they are not those of the Merkle root: act on none until then. */
export async function* decryptLeaves(file: SetFile, key: string): AsyncGenerator<Buffer[]> {
  let missing = file.statement.items + 1;
  const tree = new MerkleTree(missing);
  const plain = decrypt(key, readBlob(file, 0), file.name);
  for await (const batch of lineBatches(plain, 10 * LIMITS.itemBytes, 'A line of the set')) {
    missing -= batch.length;
    if (missing < 0) throw notAsCommitted('The set holds more items than its manifest states.');
    for (const line of batch) tree.add(line);
    yield batch;
  }
  if (missing > 0) throw notAsCommitted('The set holds fewer items than its manifest states.');
  if (tree.root !== file.statement.root) throw notAsCommitted('The items do not match the committed Merkle root.');
}

export type LeavesMessage = Uint8Array[] | Failure | 'proved';

export async function* decryptLeavesOnThread(file: SetFile, key: string): AsyncGenerator<Buffer[]> {
  const thread = startThread(import.meta.filename, 'leaves-thread', { file, key });
  try {
    for await (const [message] of on(thread, 'message', { close: ['exit'] }) as AsyncIterable<[LeavesMessage]>) {
      if (message === 'proved') return;
      if (!Array.isArray(message)) throw new TrapsealError(message.code, message.message, message.hint);
      yield message.map(({ buffer, byteOffset, length }) => Buffer.from(buffer, byteOffset, length));
    }
    throw new TrapsealError('internal', 'The thread that decrypts the set ended early.');
  } finally {
    void thread.terminate();
  }
}

/** A large set is decrypted and hashed on another core, while this one reads its items. */
export const leavesOf = (file: SetFile, key: string): AsyncGenerator<Buffer[]> =>
  (file.body.length < WORTH_A_THREAD ? decryptLeaves : decryptLeavesOnThread)(file, key);
