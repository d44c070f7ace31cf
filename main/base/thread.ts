import { dirname, extname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { MB } from './limits.ts';

/** Fewer bytes are decrypted or hashed before a thread has started. */
export const WORTH_A_THREAD = 40 * MB;

/** Starts the module `name`, which lies beside the file `caller` in the source and in each build. */
export const startThread = (caller: string, name: string, workerData: unknown, youngMegabytes = 8): Worker =>
  new Worker(join(dirname(caller), name + extname(caller)), {
    workerData,
    resourceLimits: { maxYoungGenerationSizeMb: youngMegabytes },
  });
