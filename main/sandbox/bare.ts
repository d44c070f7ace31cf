import { cpSync, mkdirSync, mkdtempSync, readdirSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { MB } from '../base/limits.ts';
import { removeTree } from '../base/scratch.ts';
import { limitsOf, spawnLeader, underShell, WATCHER } from './leader.ts';
import type { Job, Launcher, Plan } from './plan.ts';
import { sizeOf, watchFolder } from './usage.ts';

const MOST_BYTES_TO_COPY = 2 * MB;

/** Wraps a command in the system's own confinement. `writable` are the only folders that it may change. */
export type Confine = (job: Job, writable: string[], temp: string) => string[];

/** Makes fresh working folders. Small entries are copied; large ones, such as packages and weights, are linked. */
function copier({ folder, hidden }: Plan): (copy: string) => void {
  const entries = readdirSync(folder)
    .filter((name) => !hidden.includes(join(folder, name)))
    .map((name) => ({ name, small: sizeOf(join(folder, name), MOST_BYTES_TO_COPY) <= MOST_BYTES_TO_COPY }));
  return (copy) => {
    mkdirSync(copy);
    for (const { name, small } of entries) {
      const [from, to] = [join(folder, name), join(copy, name)];
      if (small || process.platform === 'win32') cpSync(from, to, { recursive: true, verbatimSymlinks: true });
      else symlinkSync(from, to);
    }
  };
}

/** Starts processes without namespaces: each has its own copy of the folder, temporary space and process group. */
export function bareLauncher(plan: Plan, confine?: Confine): Launcher {
  const { folder, allowance } = plan;
  const copyFolder = copier(plan);
  // The brackets keep the watcher from being a child that the program might wait for.
  const script = [`( ${WATCHER} )`, limitsOf(allowance), 'exec "$@" 3<&-'];
  return (job) => {
    const own = mkdtempSync(join(plan.scratch, 'process-'));
    const temp = join(own, 'tmp');
    mkdirSync(temp);
    const lasting = plan.writable ? folder : job.workspace;
    const cwd = lasting ?? join(own, 'design');
    if (!lasting) copyFolder(cwd);
    const writable = lasting ? [own, lasting] : [own];
    const watches = writable.map((path) => watchFolder(path, allowance.scratchBytes));
    const command = confine?.(job, writable, temp) ?? job.command;
    const argv = process.platform === 'win32' ? command : underShell(script, command);
    // Toolchains and container clients, the reasons to run unconfined, keep their settings in the home folder.
    const env = { HOME: confine ? temp : homedir(), TMPDIR: temp, TEMP: temp, TMP: temp, ...job.env };
    return {
      lead: (standard) => spawnLeader({ argv, cwd, env }, [...standard.map(({ theirs }) => theirs), 'pipe']),
      excess: () => watches.map((excess) => excess()).find(Boolean),
      cleanUp: () => removeTree(own),
    };
  };
}
