// What a bubblewrap sandbox sees of the file system, as its arguments.
import { copyFileSync, existsSync, lstatSync, mkdirSync, readdirSync, readlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEVICES } from './devices.ts';
import { isWithin, isWithinAny, realPath, SYSTEM_FOLDERS } from './paths.ts';
import type { Plan } from './plan.ts';

const DEVICE_LINKS = { fd: '/proc/self/fd', stdin: 'fd/0', stdout: 'fd/1', stderr: 'fd/2' };
/** The rest of /etc may hold passwords and tokens. */
const ETC_FILES = ['ld.so.cache', 'localtime', 'os-release', 'mime.types', 'protocols', 'services', 'ssl/openssl.cnf'];
const ETC_FOLDERS = ['alternatives'];
const ETC_CERTIFICATES = ['ssl/certs', 'pki/tls/certs', 'pki/ca-trust', 'ca-certificates'];
const MOST_ENTRIES_TO_MOUNT = 64;

const readOnly = (path: string, source = path) => ['--ro-bind', source, path];
export const overlay = (folder: string) => ['--overlay-src', folder, '--tmp-overlay', folder];
const link = (path: string, target: string) => ['--symlink', target, path];
const mirror = (path: string) => (lstatSync(path).isSymbolicLink() ? link(path, readlinkSync(path)) : readOnly(path));
export const systemMounts = () => SYSTEM_FOLDERS.filter(existsSync).flatMap(mirror);

export const deviceMounts = (folder: string): string[] => [
  ...DEVICES.flatMap((name) => ['--dev-bind', join(folder, name), `/dev/${name}`]),
  ...Object.entries(DEVICE_LINKS).flatMap(([name, target]) => link(`/dev/${name}`, target)),
  ...['--dir', '/dev/shm'],
];

/** Each mount slows every start, so the small files of /etc are gathered into one. */
export function etcMounts({ scratch, network }: Plan): string[] {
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

export function folderMounts({ folder, writable }: Plan, overlays: boolean): string[] {
  if (writable) return ['--bind', folder, folder];
  if (overlays) return overlay(folder);
  // Without overlays, new files can still be made beside the design's own.
  const entries = readdirSync(folder).map((name) => join(folder, name));
  return entries.length > MOST_ENTRIES_TO_MOUNT ? readOnly(folder) : ['--dir', folder, ...entries.flatMap(mirror)];
}

/** Mounts for `paths`, less those that are in sight already. */
export function readableMounts(paths: string[], visible: string[]): string[] {
  const mounted = [...visible];
  return paths.toSorted().flatMap((path) => {
    if (isWithinAny(path, mounted)) return [];
    mounted.push(path);
    return readOnly(path);
  });
}

/** Covers each hidden folder wherever one of `shown` would reveal it. */
export const covers = (hidden: string[], shown: string[]): string[] =>
  [...new Set(shown)].flatMap((path) => {
    const real = realPath(path);
    const inside = hidden.filter((secret) => secret !== real && isWithin(secret, real));
    return inside
      .map((secret) => path + secret.slice(real.length))
      .flatMap((at) => ['--tmpfs', at, '--remount-ro', at]);
  });
