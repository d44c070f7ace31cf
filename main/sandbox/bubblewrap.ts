import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { deviceFolder } from './devices.ts';
import { answerDoors, openDoors } from './doors.ts';
import { covers, deviceMounts, etcMounts, folderMounts, overlay, readableMounts, systemMounts } from './mounts.ts';
import { noSandbox } from './no-sandbox.ts';
import { SYSTEM_FOLDERS } from './paths.ts';
import type { Confinement, Launcher, Plan } from './plan.ts';
import { onPath, runtimeFiles } from './program.ts';
import { seccompFilter } from './seccomp.ts';
import { supervised } from './tree.ts';
import { excessInside, watchFolder } from './usage.ts';

const FD = { filter: 4, info: 5, doors: 6 };
const ISOLATE = '--unshare-all --unshare-user --disable-userns --cap-drop ALL --die-with-parent'.split(' ');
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

function setForProcess(pid: string, setting: string, value: string): void {
  try {
    writeFileSync(`/proc/${pid}/${setting}`, value);
  } catch {
    // It has ended already, or the kernel lacks the setting.
  }
}

function bubblewrapLauncher({ path, filter, overlays }: Bubblewrap, plan: Plan): Launcher {
  const { folder, readable, hidden, allowance, channels } = plan;
  const devices = deviceFolder();
  plan.onClose(devices.remove);
  // A crash reporter may ignore the limit on core files, and would write the item to the disk. Children inherit this.
  setForProcess('self', 'coredump_filter', '0');
  const system = [
    ...[...ISOLATE, '--hostname', 'sandbox', '--seccomp', `${FD.filter}`, '--info-fd', `${FD.info}`],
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
    let info = '';
    return {
      argv: [
        path,
        ...system,
        ...readableMounts(shown, [...SYSTEM_FOLDERS, folder]),
        ...own,
        ...(workspace ? ['--bind', workspace, workspace] : []),
        ...covers(hidden, [...shown, folder]),
        ...['--chdir', workspace ?? folder],
        ...supervised(command, allowance, [limitTasks, ...(doors.length > 0 ? openDoors(doors, FD.doors) : [])]),
      ],
      cwd: '/',
      env: { HOME: '/tmp/home', TMPDIR: '/tmp', ...plan.network?.env(), ...env },
      extra: [channels.holding(filter).theirs, 'pipe', ...(doors.length > 0 ? ['ipc' as const] : [])],
      airtight: true,
      started(child) {
        // If memory runs out, the kernel ends the design and not the keeper's programs.
        setForProcess(`${child.pid}`, 'oom_score_adj', '1000');
        (child.stdio.at(FD.info) as Readable).on('data', (text) => {
          info += text;
        });
        answerDoors(child, doors);
      },
      excess() {
        const pid = /"child-pid": *(\d+)/.exec(info)?.[1];
        return (pid && excessInside(`/proc/${pid}/root`, allowance)) || lastingExcess?.();
      },
      cleanUp() {},
    };
  };
}

export async function bubblewrap(folder: string): Promise<Confinement> {
  const found = await findBubblewrap(folder);
  return { ownNetwork: true, launcher: (plan) => bubblewrapLauncher(found, plan) };
}
