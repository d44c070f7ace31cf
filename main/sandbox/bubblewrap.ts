import { execFile } from 'node:child_process';
import { copyFileSync, existsSync, lstatSync, mkdirSync, readdirSync, readlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { answerDoors, openDoors } from './doors.ts';
import { noSandbox } from './no-sandbox.ts';
import { isWithin, isWithinAny, realPath, SYSTEM_FOLDERS } from './paths.ts';
import type { Confinement, Launcher, Plan } from './plan.ts';
import { onPath, runtimeFiles } from './program.ts';
import { seccompFilter } from './seccomp.ts';
import { supervised } from './tree.ts';
import { excessInside, watchFolder } from './usage.ts';

const FD = { filter: 4, info: 5, doors: 6 };
const ISOLATE = '--unshare-all --unshare-user --disable-userns --cap-drop ALL --die-with-parent'.split(' ');
const DEVICES = ['null', 'zero', 'random', 'urandom'];
const DEVICE_LINKS = { fd: '/proc/self/fd', stdin: 'fd/0', stdout: 'fd/1', stderr: 'fd/2' };
/** The rest of /etc may hold passwords and tokens. */
const ETC_FILES = ['ld.so.cache', 'localtime', 'os-release', 'mime.types', 'protocols', 'services', 'ssl/openssl.cnf'];
const ETC_FOLDERS = ['alternatives'];
const ETC_CERTIFICATES = ['ssl/certs', 'pki/tls/certs', 'pki/ca-trust', 'ca-certificates'];
const MOST_ENTRIES_TO_MOUNT = 64;

interface Bubblewrap {
  path: string;
  filter: Buffer;
  overlays: boolean;
}

const readOnly = (path: string, source = path) => ['--ro-bind', source, path];
const overlay = (folder: string) => ['--overlay-src', folder, '--tmp-overlay', folder];
const link = (path: string, target: string) => ['--symlink', target, path];
const mirror = (path: string) => (lstatSync(path).isSymbolicLink() ? link(path, readlinkSync(path)) : readOnly(path));
const systemMounts = () => SYSTEM_FOLDERS.filter(existsSync).flatMap(mirror);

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

/** Each mount slows every start, so the small files of /etc are gathered into one. */
function etcMounts({ scratch, network }: Plan): string[] {
  const etc = join(scratch, 'etc');
  const present = (names: string[]) => names.filter((name) => existsSync(join('/etc', name)));
  const java = readdirSync('/etc').filter((name) => name.startsWith('java'));
  const folders = present([...ETC_FOLDERS, ...(network ? ETC_CERTIFICATES : []), ...java]);
  for (const name of ['ssl', ...folders]) mkdirSync(join(etc, name), { recursive: true });
  for (const name of present(ETC_FILES)) copyFileSync(join('/etc', name), join(etc, name));
  writeFileSync(join(etc, 'passwd'), `design:x:${process.getuid?.()}:${process.getgid?.()}::/tmp/home:/bin/sh\n`);
  writeFileSync(join(etc, 'group'), `design:x:${process.getgid?.()}:\n`);
  writeFileSync(join(etc, 'hosts'), '127.0.0.1 localhost sandbox\n');
  return [...readOnly('/etc', etc), ...folders.flatMap((name) => readOnly(join('/etc', name)))];
}

function folderMounts({ folder, writable }: Plan, overlays: boolean): string[] {
  if (writable) return ['--bind', folder, folder];
  if (overlays) return overlay(folder);
  // Without overlays, new files can still be made beside the design's own.
  const entries = readdirSync(folder).map((name) => join(folder, name));
  return entries.length > MOST_ENTRIES_TO_MOUNT ? readOnly(folder) : ['--dir', folder, ...entries.flatMap(mirror)];
}

/** Mounts for `paths`, less those that are in sight already. */
function readableMounts(paths: string[], visible: string[]): string[] {
  const mounted = [...visible];
  return paths.toSorted().flatMap((path) => {
    if (isWithinAny(path, mounted)) return [];
    mounted.push(path);
    return readOnly(path);
  });
}

/** Covers each hidden folder wherever one of `shown` would reveal it. */
const covers = (hidden: string[], shown: string[]): string[] =>
  [...new Set(shown)].flatMap((path) => {
    const real = realPath(path);
    const inside = hidden.filter((secret) => secret !== real && isWithin(secret, real));
    return inside
      .map((secret) => path + secret.slice(real.length))
      .flatMap((at) => ['--tmpfs', at, '--remount-ro', at]);
  });

function bubblewrapLauncher({ path, filter, overlays }: Bubblewrap, plan: Plan): Launcher {
  const { folder, readable, hidden, allowance, channels } = plan;
  const system = [
    ...[...ISOLATE, '--hostname', 'sandbox', '--seccomp', `${FD.filter}`, '--info-fd', `${FD.info}`],
    ...systemMounts(),
    ...covers(hidden, ['/usr']),
    ...etcMounts(plan),
    ...['--proc', '/proc', '--size', `${allowance.scratchBytes}`, '--tmpfs', '/tmp', '--dir', '/tmp/home'],
    ...DEVICES.flatMap((name) => ['--dev-bind', `/dev/${name}`, `/dev/${name}`]),
    ...Object.entries(DEVICE_LINKS).flatMap(([name, target]) => link(`/dev/${name}`, target)),
    ...['--dir', '/dev/shm'],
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
