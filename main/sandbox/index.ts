import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { LIMITS } from '../base/limits.ts';
import { bareLauncher } from './bare.ts';
import { bubblewrap } from './bubblewrap.ts';
import { grantedFolders, grantedVariables } from './check-grants.ts';
import { openNetwork } from './network.ts';
import { noSandbox } from './no-sandbox.ts';
import { isWithin, realHome, realPath, SYSTEM_PATH } from './paths.ts';
import type { Confinement } from './plan.ts';
import { resolveProgram } from './program.ts';
import { RUNTIME, writeCommand } from './runtime.ts';
import {
  ALLOWANCE,
  type Exit,
  type Input,
  type Running,
  type Sandbox,
  type SandboxSpec,
  SETUP_ALLOWANCE,
  type StartOptions,
} from './spec.ts';
import { ChannelFolder, Channels } from './stdio.ts';
import { openTools } from './tools.ts';
import { startTree } from './tree.ts';
import { blameMemoryFolder, makeMemoryScratch } from './workspace.ts';

export type { Exit, Running, Sandbox, SandboxSpec, StartOptions } from './spec.ts';

const BASE_ENV = { LANG: 'C.UTF-8', PYTHONUNBUFFERED: '1', PYTHONUTF8: '1', NO_COLOR: '1' };

const UNCONFINED: Confinement = { ownNetwork: false, launcher: bareLauncher };

async function findConfinement(folder: string): Promise<Confinement> {
  if (process.platform === 'linux') return bubblewrap(folder);
  if (process.platform === 'darwin') return (await import('./seatbelt.ts')).seatbelt();
  throw noSandbox('Trapseal has one for Linux and macOS only', 'On Windows, run Trapseal inside WSL 2.');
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

/** Adds to `undos` whatever must be undone, as it goes. */
async function prepare(spec: SandboxSpec, undos: (() => void)[]): Promise<Sandbox> {
  const folder = realpathSync(spec.folder);
  const granted = grantedFolders(spec.grants.read, spec.vault);
  const variables = grantedVariables(spec.grants.env);
  const [confinement, program] = await Promise.all([
    spec.isolation === 'sandbox' ? findConfinement(folder) : UNCONFINED,
    resolveProgram(spec.command, folder),
  ]);
  const scratch = makeMemoryScratch();
  undos.push(scratch.remove);
  const bin = join(scratch.path, 'bin');
  if (program.borrowsRuntime) {
    mkdirSync(bin);
    writeCommand(join(bin, 'node'), `${RUNTIME} "$@"`);
    program.path.push(bin);
    program.readable.push(bin);
  }
  const channelFolder = new ChannelFolder(scratch.path);
  const network = spec.isolation === 'sandbox' ? openNetwork(spec.grants.hosts) : undefined;
  undos.push(() => network?.close());
  const launch = await confinement.launcher({
    folder,
    writable: spec.writable ?? false,
    readable: [...program.readable, ...granted],
    hidden: [realHome(), ...(spec.vault ? [realPath(spec.vault)] : [])].filter(existsSync),
    allowance: { ...(spec.writable ? SETUP_ALLOWANCE : ALLOWANCE), ...spec.allowance },
    network,
    scratch: scratch.path,
    onClose: (undo) => undos.push(undo),
  });
  const PATH = [...program.path, ...(spec.isolation === 'sandbox' ? SYSTEM_PATH : [process.env.PATH])].join(delimiter);
  const isOwnFile = (word: string) =>
    !isAbsolute(word) &&
    isWithin(resolve(folder, word), folder) &&
    resolve(folder, word) !== folder &&
    existsSync(resolve(folder, word));
  const trees = new Set<Running>();

  function start({ signal, workspace, mounts = [], env, ...options }: StartOptions, input?: Input): Running {
    signal.throwIfAborted();
    const tools = options.tools && openTools(scratch.path, options.tools, confinement.ownNetwork);
    const command = workspace
      ? program.command.map((word) => (isOwnFile(word) ? resolve(folder, word) : word))
      : program.command;
    const job = {
      command,
      env: { ...BASE_ENV, PATH, ...variables, ...env, ...(tools && { TRAPSEAL_TOOLS: tools.command }) },
      readable: [...mounts, ...(tools?.readable ?? [])],
      workspace: workspace?.path,
      tools,
    };
    const text = typeof input === 'function' ? input(tools?.command) : input;
    let running: Running;
    try {
      running = startTree(launch(job), new Channels(channelFolder), text);
    } catch (error) {
      tools?.close();
      throw blameMemoryFolder(error);
    }
    trees.add(running);
    signal.addEventListener('abort', running.kill);
    const forget = () => {
      trees.delete(running);
      tools?.close();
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
      for (const undo of undos.splice(0)) undo();
    },
  };
}

/** Does what is needed once for any number of processes. Throws `no-sandbox` or `cannot-start`. */
export function openSandbox(spec: SandboxSpec): Promise<Sandbox> {
  const undos: (() => void)[] = [];
  return prepare(spec, undos).catch((error) => {
    for (const undo of undos) undo();
    throw blameMemoryFolder(error);
  });
}
