// The thread behind `EarlySurvey`. It answers each batch of lines with nothing, and `null` with what it has found.
import { parentPort, workerData } from 'node:worker_threads';
import { startSurvey } from '../checks/survey.ts';
import { itemFromLine } from '../draft.ts';

const surveyor = startSurvey({ name: '', sources: [], settings: workerData });
let key = 0;

parentPort?.on('message', (lines: string[] | null) => {
  for (const line of lines ?? []) surveyor.add(key++, itemFromLine(line));
  parentPort?.postMessage(lines ? undefined : surveyor.finish());
});
