import { execFile } from 'node:child_process';
import { readFileSync, statSync, writeSync } from 'node:fs';
import { promisify } from 'node:util';
import { deviceFolder } from './devices.ts';
import { answerDoors, type Door, openDoors } from './doors.ts';
import { type Invocation, type Leader, limitsOf, underShell, WATCHER } from './leader.ts';
import { covers, deviceMounts, etcMounts, folderMounts, overlay, readableMounts, systemMounts } from './mounts.ts';
import { noSandbox } from './no-sandbox.ts';
import { SYSTEM_FOLDERS } from './paths.ts';
import type { Confinement, Launcher, Plan } from './plan.ts';
import { onPath, runtimeFiles } from './program.ts';
import { seccompFilter } from './seccomp.ts';
import { REFUSE_STRAYS, setForProcess, spawnBubblewrap } from './spawn-bubblewrap.ts';
import { Starters } from './starters.ts';
import { excessInside, watchFolder } from './usage.ts';

const FD = { filter: 4, info: 5, doors: 6 };
const ISOLATE = ['--unshare-all', '--unshare-user', '--disable-userns', '--cap-drop', 'ALL'];
/** Our shell stays on as process 1. Bubblewrap's own would be left a zombie, which a container may never clear away. */
const LIFETIME = ['--die-with-parent', '--new-session', '--as-pid-1'];
const RUN_AND_EXIT = '"$@" 3<&-; exit';

interface Bubblewrap {
  path: string;
  filter: Buffer;
  overlays: boolean;
}

/** Really starts a sandbox over `folder`, since containers and security modules forbid it in many ways. */
async function findBubblewrap(folder: string): Promise<Bubblewrap> {
  const path = onPath('bwrap');
  const filter = seccompFilter();
  const install = 'Install bubblewrap 0.8 or later, as with: sudo apt install bubblewrap.';
  if (!filter) throw noSandbox(`the ${process.arch} processor is not supported`, 'Use an x64 or arm64 computer.');
  if (!path) throw noSandbox('bubblewrap is not installed', install);
  const complaint = (mounts: string[]) =>
    promisify(execFile)(path, [...ISOLATE, ...systemMounts(), '--proc', '/proc', ...mounts, '/bin/sh', '-c', ':'], {
      env: {},
    }).then(
      () => undefined,
      (error: { stderr?: string }) => error.stderr?.trim().split('\n')[0] || 'bubblewrap fails',
    );
  if (!(await complaint(overlay(folder)))) return { path, filter, overlays: true };
  const cause = await complaint([]);
  if (!cause) return { path, filter, overlays: false };
  const allow = 'Let bubblewrap make user namespaces: see "Getting a sandbox" in docs/sandbox.md.';
  throw noSandbox(cause, /unknown option/i.test(cause) ? install : allow);
}

function spawnDirectly(invocation: Invocation, descriptors: number[], doors: Door[]): Leader {
  const leader = spawnBubblewrap(invocation, doors.length > 0 ? [...descriptors, 'ipc'] : descriptors);
  answerDoors(leader.child, doors);
  return leader;
}

function bubblewrapLauncher({ path, filter, overlays }: Bubblewrap, plan: Plan): Launcher {
  const { folder, readable, hidden, allowance } = plan;
  const devices = deviceFolder();
  plan.onClose(devices.remove);
  const starters = new Starters();
  plan.onClose(() => starters.close());
  // A crash reporter may ignore the limit on core files, and would write the item to the disk. Children inherit this.
  setForProcess('self', 'coredump_filter', '0');
  const system = [
    ...[...ISOLATE, ...LIFETIME, '--hostname', 'sandbox', '--seccomp', `${FD.filter}`, '--info-fd', `${FD.info}`],
    ...systemMounts(),
    ...covers(hidden, ['/usr']),
    ...etcMounts(plan),
    ...['--proc', '/proc', '--remount-ro', '/proc'],
    ...['--size', `${allowance.scratchBytes}`, '--tmpfs', '/tmp', '--dir', '/tmp/home'],
    ...deviceMounts(devices.path),
  ];
  const own = folderMounts(plan, overlays);
  const tasks = allowance.processes * 8;
  const limitTasks = `{ ulimit -u ${tasks} || ulimit -p ${tasks}; } 2>/dev/null`;

  return ({ command, env, workspace, tools, ...job }) => {
    const doors = [...(plan.network?.doors ?? []), ...(tools?.door ? [tools.door] : [])];
    const shown = [...readable, ...job.readable, ...(doors.length > 0 ? runtimeFiles() : [])];
    const lasting = plan.writable ? folder : workspace;
    const lastingExcess = lasting ? watchFolder(lasting, allowance.scratchBytes) : undefined;
    const opening = doors.length > 0 ? openDoors(doors, FD.doors) : [];
    const invocation = {
      argv: [
        path,
        ...system,
        ...readableMounts(shown, [...SYSTEM_FOLDERS, folder]),
        ...own,
        ...(workspace ? ['--bind', workspace, workspace] : []),
        ...covers(hidden, [...shown, folder]),
        ...['--chdir', workspace ?? folder],
        ...underShell([REFUSE_STRAYS, WATCHER, limitTasks, ...opening, limitsOf(allowance), RUN_AND_EXIT], command),
      ],
      cwd: '/',
      env: { HOME: '/tmp/home', TMPDIR: '/tmp', ...plan.network?.env(), ...env },
    };
    let infoReader: number;
    let told = '';
    return {
      lead(standard, channels) {
        const [guard, info] = [channels.barePipe('to-child'), channels.file('from-child')];
        infoReader = info.ours;
        // If there is no room for it, that must fail here, and not look like the design's crash.
        writeSync(info.theirs, ' ');
        const descriptors = [...standard, guard, channels.holding(filter), info].map(({ theirs }) => theirs as number);
        const isRepeatable = starters.usable && !standard[0]?.ours && !workspace && doors.length === 0;
        return isRepeatable ? starters.start(invocation, descriptors) : spawnDirectly(invocation, descriptors, doors);
      },
      airtight: true,
      excess() {
        told += readFileSync(infoReader, 'latin1');
        const pid = /"child-pid": *(\d+)\D/.exec(told)?.[1];
        return (pid && excessInside(`/proc/${pid}/root`, allowance)) || lastingExcess?.();
      },
    };
  };
}

/** Each oracle has a sandbox of its own, and trying bubblewrap each time would double their cost. */
const tried = new Map<string, Bubblewrap>();

export async function bubblewrap(folder: string): Promise<Confinement> {
  const circumstances = `${statSync(folder).dev} ${process.env.PATH}`;
  const found = tried.get(circumstances) ?? (await findBubblewrap(folder));
  tried.set(circumstances, found);
  return { ownNetwork: true, launcher: (plan) => bubblewrapLauncher(found, plan) };
}
