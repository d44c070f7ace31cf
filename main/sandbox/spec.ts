import { totalmem } from 'node:os';
import type { Duplex, Readable, Writable } from 'node:stream';
import { MB } from '../base/limits.ts';
import type { Grants, Isolation } from './grants.ts';
import type { Workspace } from './workspace.ts';

export interface Allowance {
  scratchBytes: number;
  memoryBytes: number;
  processes: number;
}

export const ALLOWANCE: Allowance = { scratchBytes: 500 * MB, memoryBytes: totalmem() / 2, processes: 512 };
/** Installing packages takes more room than answering an item. */
export const SETUP_ALLOWANCE: Allowance = { ...ALLOWANCE, scratchBytes: 10_000 * MB };

export interface SandboxSpec {
  /** The program's own files, and its working folder unless a workspace is. */
  folder: string;
  command: string[];
  grants: Grants;
  isolation: Isolation;
  timeoutMs: number;
  /** Changes to `folder` last. Only for a set-up command, which sees no item. */
  writable?: boolean;
  /** The vault's folder, which stays out of reach even where it lies inside something readable. */
  vault?: string;
  allowance?: Partial<Allowance>;
}

export interface StartOptions {
  signal: AbortSignal;
  /** The working folder, whose changes last. Arguments that name one of the program's own files become full paths. */
  workspace?: Workspace;
  /** More folders to read, at their own paths. They are Trapseal's choice, so they are not checked as grants are. */
  mounts?: string[];
  /** More variables. Never item text. */
  env?: Record<string, string>;
  /**
   * Called with the other end of stdin and stdout each time the program starts the tools command, which is in
   * $TRAPSEAL_TOOLS. The command lasts until the connection is ended from here.
   */
  tools?: (connection: Duplex) => void;
}

export interface Ended {
  /** Null when it was killed. */
  code: number | null;
  stderr: string;
}

export interface Exit extends Ended {
  ending: 'exited' | 'timeout' | 'flood';
  stdout: string;
}

export interface Running {
  stdin: Writable;
  stdout: Readable;
  /** Resolves once the whole tree is gone, however it ended. */
  ended: Promise<Ended>;
  kill(): void;
}

/** All of a process's stdin. A function is given the tools command, which needs no arguments and no environment. */
export type Input = string | ((toolsCommand: string | undefined) => string);

export interface Sandbox {
  /** A fresh process with fresh scratch space. On abort it rejects, once the whole tree is gone. */
  run(stdin: Input, options: StartOptions): Promise<Exit>;
  /** For streaming: no time-out and no limit on output. An abort kills it. */
  start(options: StartOptions): Running;
  close(): Promise<void>;
}
