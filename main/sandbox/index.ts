import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { TrapsealError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { bareLauncher } from './bare.ts';
import { bubblewrapLauncher, findBubblewrap } from './bubblewrap.ts';
import { grantedFolders, grantedVariables } from './check-grants.ts';
import { isWithin, realHome, realPath, SYSTEM_PATH, shellWord } from './paths.ts';
import type { Launcher, Plan } from './plan.ts';
import { resolveProgram } from './program.ts';
import {
  ALLOWANCE,
  type Exit,
  type Running,
  type Sandbox,
  type SandboxSpec,
  SETUP_ALLOWANCE,
  type StartOptions,
} from './spec.ts';
import { Channels } from './stdio.ts';
import { startTree } from './tree.ts';
import { makeMemoryScratch } from './workspace.ts';

export type { Exit, Running, Sandbox, SandboxSpec, StartOptions } from './spec.ts';

const BASE_ENV = { LANG: 'C.UTF-8', PYTHONUNBUFFERED: '1', PYTHONUTF8: '1', NO_COLOR: '1' };

async function findConfinement(folder: string): Promise<(plan: Plan) => Launcher> {
  const bubblewrap = await findBubblewrap(folder);
  return (plan) => bubblewrapLauncher(bubblewrap, plan);
}

export const sandboxWorks = (): Promise<boolean> =>
  findConfinement('/usr').then(
    () => true,
    () => false,
  );

async function collect(running: Running, timeoutMs: number): Promise<Exit> {
  let ending: Exit['ending'] = 'exited';
  const stop = (reason: Exit['ending']) => {
    if (ending === 'exited') ending = reason;
    running.kill();
  };
  const timer = setTimeout(stop, timeoutMs, 'timeout');
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of running.stdout) {
    if (size < LIMITS.replyBytes) chunks.push(chunk);
    size += chunk.length;
    if (size > LIMITS.replyBytes) stop('flood');
  }
  clearTimeout(timer);
  return { ending, stdout: Buffer.concat(chunks).toString('utf8', 0, LIMITS.replyBytes), ...(await running.ended) };
}

/** Does what is needed once for any number of processes. Throws `no-sandbox` or `cannot-start`. */
export async function openSandbox(spec: SandboxSpec): Promise<Sandbox> {
  const folder = realpathSync(spec.folder);
  const granted = grantedFolders(spec.grants.read, spec.vault);
  const variables = grantedVariables(spec.grants.env);
  const [makeLauncher, program] = await Promise.all([
    spec.isolation === 'sandbox' ? findConfinement(folder) : bareLauncher,
    resolveProgram(spec.command, folder),
  ]);
  const scratch = makeMemoryScratch();
  const bin = join(scratch.path, 'bin');
  if (program.borrowsRuntime) {
    mkdirSync(bin);
    writeFileSync(join(bin, 'node'), `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${shellWord(process.execPath)} "$@"\n`, {
      mode: 0o755,
    });
    program.path.push(bin);
    program.readable.push(bin);
  }
  const channels = new Channels(scratch.path);
  const launch = makeLauncher({
    folder,
    writable: spec.writable ?? false,
    readable: [...program.readable, ...granted],
    hidden: [realHome(), ...(spec.vault ? [realPath(spec.vault)] : [])].filter(existsSync),
    allowance: { ...(spec.writable ? SETUP_ALLOWANCE : ALLOWANCE), ...spec.allowance },
    scratch: scratch.path,
    channels,
  });
  const PATH = [...program.path, ...(spec.isolation === 'sandbox' ? SYSTEM_PATH : [process.env.PATH])].join(delimiter);
  const isOwnFile = (word: string) =>
    !isAbsolute(word) &&
    isWithin(resolve(folder, word), folder) &&
    resolve(folder, word) !== folder &&
    existsSync(resolve(folder, word));
  const trees = new Set<Running>();

  function start({ signal, workspace, mounts = [], env }: StartOptions, input?: string): Running {
    signal.throwIfAborted();
    if (spec.grants.hosts.length > 0) throw new TrapsealError('refused', 'Hosts cannot be granted.');
    const command = workspace
      ? program.command.map((word) => (isOwnFile(word) ? resolve(folder, word) : word))
      : program.command;
    const job = {
      command,
      env: { ...BASE_ENV, PATH, ...variables, ...env },
      readable: mounts,
      workspace: workspace?.path,
      doors: [],
    };
    const running = startTree(launch(job), channels, input);
    trees.add(running);
    signal.addEventListener('abort', running.kill);
    const forget = () => {
      trees.delete(running);
      signal.removeEventListener('abort', running.kill);
    };
    running.ended.then(forget, forget);
    return running;
  }

  return {
    start: (options) => start(options),
    async run(stdin, options) {
      const exit = await collect(start(options, stdin), spec.timeoutMs);
      options.signal.throwIfAborted();
      return exit;
    },
    async close() {
      for (const running of trees) running.kill();
      await Promise.allSettled([...trees].map(({ ended }) => ended));
      scratch.remove();
    },
  };
}
