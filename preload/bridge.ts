import type { Failure } from '../main/base/errors.ts';
import type { Progress } from '../main/base/work.ts';
import type { InputOf, OutputOf } from '../main/operations/operation.ts';

type Operations = typeof import('../main/operations/index.ts');

export type OperationName = keyof Operations;
export type Input<Name extends OperationName> = InputOf<Operations[Name]>;
export type Output<Name extends OperationName> = OutputOf<Operations[Name]>;

/** An error loses its fields on the way between processes, so a failure travels as a value. */
export type Result<Value> = { ok: true; value: Value } | { ok: false; failure: Failure };

/** Chosen by the caller, and unique among the calls that are under way. */
export type CallId = string | number;

export interface DialogOptions {
  title?: string;
  /** A suggested file name, or a path. */
  defaultPath?: string;
  /** Extensions have no dot. */
  filters?: { name: string; extensions: string[] }[];
}

export interface Settings {
  idleMinutes: number;
  theme: 'system' | 'light' | 'dark';
  /** The folders of the vaults that the window has left, newest first. */
  earlierVaults: string[];
}

export type MenuCommand =
  'home' | 'back' | 'new-set' | 'import' | 'vault' | 'guided-walk' | 'clear-recent' | 'undo' | 'redo';

export type AppEvent =
  { type: 'open-files'; paths: string[] } | { type: 'menu'; command: MenuCommand } | { type: 'locked' };

/** What the window may ask of the main process. A dialog that is cancelled gives `undefined`, or no paths. */
export interface Requests {
  call<Name extends OperationName>(id: CallId, name: Name, input: Input<Name>): Promise<Result<Output<Name>>>;
  cancel(id: CallId): Promise<void>;
  chooseFile(options?: DialogOptions): Promise<string | undefined>;
  chooseFiles(options?: DialogOptions): Promise<string[]>;
  chooseFolder(options?: DialogOptions): Promise<string | undefined>;
  /** The dialog asks before it gives the path of an existing file, so that file may be replaced. */
  chooseSavePath(options?: DialogOptions): Promise<string | undefined>;
  showInFolder(path: string): Promise<void>;
  copy(text: string): Promise<void>;
  /** Cancels whatever runs and forgets the keys. A `locked` event follows. */
  lock(): Promise<void>;
  /** Locks, and from then on works on the vault in this folder. */
  switchVault(folder: string): Promise<void>;
  /** Applies the change, if one is given, and gives the settings as they then stand. */
  settings(change?: Partial<Settings>): Promise<Settings>;
  /** Trapseal files that were opened, chosen or saved and still exist, newest first. */
  recentFiles(): Promise<string[]>;
}

/** All that the window can reach, as `window.trapseal`. Each `on…` returns a function that stops listening. */
export interface Bridge extends Requests {
  /** The path of a dropped file. */
  pathOf(file: File): string;
  onProgress(listener: (id: CallId, progress: Progress) => void): () => void;
  /** Events that came while nobody listened, such as a file named at launch, go to the first listener. */
  onEvent(listener: (event: AppEvent) => void): () => void;
}

declare global {
  interface Window {
    trapseal: Bridge;
  }
}
