import { type Isolation, NO_GRANTS } from '../../sandbox/grants.ts';
import { type Exit, openSandbox, type Sandbox } from '../../sandbox/index.ts';
import { makeWorkspace, type Workspace } from '../../sandbox/workspace.ts';
import type { Access, Files, TaskCommand } from '../../traps/task.ts';
import { argumentsOf } from '../../traps/task-flaws.ts';

const DEFAULT_TIMEOUT_S = 60;

/** Where a set's own programs run. */
export interface Setting {
  isolation: Isolation;
  /** The vault's folder, which they must not reach. */
  vault?: string;
}

/** An oracle, a tool server, a generator or a reference. */
export interface ProgramSpec {
  command: TaskCommand;
  files?: Files;
  grants?: Access;
  /** In seconds. */
  timeout?: number;
  unsandboxed?: boolean;
}

export interface TaskProgram {
  sandbox: Sandbox;
  /** Its own files. It works there, and what it changes lasts until it is closed. */
  home: Workspace;
  run(stdin: string, signal: AbortSignal, env?: Record<string, string>): Promise<Exit>;
}

/** Lays out a task's files in memory, and removes them when `use` is done. */
export async function withFiles<T>(files: Files = {}, use: (folder: Workspace) => Promise<T>): Promise<T> {
  const folder = makeWorkspace(
    Object.entries(files).map(([path, file]) =>
      typeof file === 'string'
        ? { path, content: file }
        : {
            path,
            content: 'text' in file ? file.text : Buffer.from(file.base64, 'base64'),
            executable: file.executable,
          },
    ),
  );
  try {
    return await use(folder);
  } finally {
    folder.remove();
  }
}

/** Gives one of a task's programs a sandbox of its own. A `cannot-start` from here can quote the sealed command. */
export function withProgram<T>(
  { command, files, grants, timeout = DEFAULT_TIMEOUT_S, unsandboxed }: ProgramSpec,
  { isolation, vault }: Setting,
  use: (program: TaskProgram) => Promise<T>,
): Promise<T> {
  return withFiles(files, async (home) => {
    const sandbox = await openSandbox({
      folder: home.path,
      command: argumentsOf(command),
      grants: { ...NO_GRANTS, ...grants },
      isolation: unsandboxed ? 'unsandboxed' : isolation,
      timeoutMs: timeout * 1000,
      vault,
    });
    const run: TaskProgram['run'] = (stdin, signal, env) => sandbox.run(stdin, { signal, env, workspace: home });
    return use({ sandbox, home, run }).finally(() => sandbox.close());
  });
}

/** Catches a program's failure to start, which is a finding about its task. Anything else is passed on. */
export const ifItCannotStart =
  <T>(instead: (message: string) => T) =>
  (error: Error & { code?: string }): T => {
    if (error.code !== 'cannot-start') throw error;
    return instead(error.message);
  };
