// The thread behind `decryptLeavesOnThread`. The memory of each batch is handed over, not copied.
import { isMarkedAsUntransferable, parentPort, workerData } from 'node:worker_threads';
import { toFailure } from '../base/errors.ts';
import { decryptLeaves, type LeavesMessage } from './leaves.ts';

const send = (message: LeavesMessage, memory?: ArrayBuffer[]) => parentPort?.postMessage(message, memory);

async function sendAll(): Promise<void> {
  for await (const batch of decryptLeaves(workerData.file, workerData.key)) {
    const memory = new Set(batch.map(({ buffer }) => buffer as ArrayBuffer));
    send(
      batch,
      [...memory].filter((each) => !isMarkedAsUntransferable(each)),
    );
  }
  send('proved');
}

sendAll().catch((error) => send(toFailure(error)));
