import type { Duplex } from 'node:stream';
import type { Allowance } from './spec.ts';
import type { Channels } from './stdio.ts';
import type { Launch } from './tree.ts';

/** A port on a sandbox's loopback address whose connections Trapseal answers. */
export interface Door {
  port: number;
  accept(connection: Duplex): void;
}

/** What all processes of one sandbox share. Every path is checked, and is the same inside as outside. */
export interface Plan {
  folder: string;
  writable: boolean;
  readable: string[];
  /** Out of reach, even inside something readable. */
  hidden: string[];
  allowance: Allowance;
  /** A private folder that lasts as long as the sandbox. */
  scratch: string;
  channels: Channels;
}

/** What differs from one process to the next. */
export interface Job {
  command: string[];
  env: Record<string, string>;
  readable: string[];
  workspace?: string;
  doors: Door[];
}

export type Launcher = (job: Job) => Launch;
