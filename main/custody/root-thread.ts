// The thread behind `rootMakerOnThread`. It takes chunks, and answers `null` with the root.
import { parentPort, workerData } from 'node:worker_threads';
import { rootMakerHere } from './root.ts';

const maker = rootMakerHere(workerData);

parentPort?.on('message', async (chunk: Uint8Array | null) => {
  if (chunk) maker.add(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length));
  else parentPort?.postMessage(await maker.root());
});
