import { writeFileSync } from 'node:fs';
import { shellWord } from './paths.ts';

/** Shell words that start Trapseal's own Node, which in the app is Electron. */
export const RUNTIME = `/usr/bin/env ELECTRON_RUN_AS_NODE=1 ${shellWord(process.execPath)}`;

/** Shell words that run `script` whatever options the design has set for its own Node. */
export const runScript = (script: string): string => `/usr/bin/env NODE_OPTIONS= ${RUNTIME} -e ${shellWord(script)}`;

export function writeCommand(path: string, words: string): void {
  writeFileSync(path, `#!/bin/sh\nexec ${words}\n`, { mode: 0o755 });
}
