import type { Network } from './network.ts';
import type { Allowance } from './spec.ts';
import type { ToolsChannel } from './tools.ts';
import type { Launch } from './tree.ts';

/** What all processes of one sandbox share. Every path is checked, and is the same inside as outside. */
export interface Plan {
  folder: string;
  writable: boolean;
  readable: string[];
  /** Out of reach, even inside something readable. */
  hidden: string[];
  allowance: Allowance;
  network?: Network;
  /** A private folder that lasts as long as the sandbox. */
  scratch: string;
  /** Has something undone when the sandbox is closed. */
  onClose(undo: () => void): void;
}

/** What differs from one process to the next. */
export interface Job {
  command: string[];
  env: Record<string, string>;
  readable: string[];
  workspace?: string;
  tools?: ToolsChannel;
}

export type Launcher = (job: Job) => Launch;

/** One way of starting processes: a system's sandbox, or none. */
export interface Confinement {
  /** Each process has a network of its own, and reaches Trapseal through doors. */
  ownNetwork: boolean;
  launcher(plan: Plan): Launcher | Promise<Launcher>;
}
