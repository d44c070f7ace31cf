import { once } from 'node:events';
import { splitAtNewlines } from '../base/bytes.ts';
import { startThread, WORTH_A_THREAD } from '../base/thread.ts';
import { MerkleTree } from './merkle.ts';

/** Works out the Merkle root of lines as they are written. */
export interface RootMaker {
  /** Takes whole lines, each with its newline. */
  add(chunk: Buffer): void;
  /** Once all the lines have been added. */
  root(): Promise<string>;
  end(): void;
}

export function rootMakerHere(lines: number): RootMaker {
  const tree = new MerkleTree(lines);
  return {
    add(chunk) {
      for (const line of splitAtNewlines(chunk).slice(0, -1)) tree.add(line);
    },
    root: async () => tree.root,
    end() {},
  };
}

export function rootMakerOnThread(lines: number): RootMaker {
  const thread = startThread(import.meta.filename, 'root-thread', lines);
  const reply = once(thread, 'message');
  reply.catch(() => {});
  return {
    add: (chunk) => thread.postMessage(chunk),
    async root() {
      thread.postMessage(null);
      return (await reply)[0];
    },
    end: () => void thread.terminate(),
  };
}

/** A large set is hashed on another core, while this one encrypts it. */
export const rootMaker = (lines: number, bytes: number): RootMaker =>
  (bytes < WORTH_A_THREAD ? rootMakerHere : rootMakerOnThread)(lines);
