import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import { bareLauncher, type Confine } from './bare.ts';
import { noSandbox } from './no-sandbox.ts';
import { SYSTEM_FOLDERS, shellWord } from './paths.ts';
import type { Confinement, Plan } from './plan.ts';

/** /System as a whole would include /System/Volumes/Data, which is every user's files. */
const MACOS_FILES = [
  ...['/System/Library', '/System/Cryptexes', '/System/Volumes/Preboot/Cryptexes', '/Library/Apple'],
  ...['/Library/Developer/CommandLineTools', '/Library/Frameworks', '/Applications/Xcode.app'],
  ...['Cellar', 'opt', 'lib', 'bin', 'etc/openssl@3', 'etc/ca-certificates'].map((part) => `/opt/homebrew/${part}`),
  ...['etc/ssl', 'etc/hosts', 'etc/localtime', 'var/db/timezone', 'var/db/dyld', 'var/select'].map(
    (part) => `/private/${part}`,
  ),
  ...['/dev/null', '/dev/zero', '/dev/random', '/dev/urandom', '/dev/fd', '/dev/stdin'],
];
const WRITABLE_DEVICES = ['/dev/null', '/dev/stdout', '/dev/stderr', '/dev/fd'];

/**
 * The library's manager keeps one list of hosts for the whole process, and an oracle would inherit a design's. So only
 * its profile writer is used, and each sandbox may reach nothing but its own `ports` on the loopback address.
 */
export const seatbeltConfine =
  (plan: Pick<Plan, 'folder' | 'readable' | 'hidden' | 'network'>, ports: number[]): Confine =>
  (job, writable, temp) => {
    // The library sets variables of its own, among them a temporary folder that all its sandboxes share.
    const env = Object.entries({ TMPDIR: temp, ...plan.network?.env() }).map((pair) => pair.join('='));
    const system = [...SYSTEM_FOLDERS, ...MACOS_FILES].filter(existsSync);
    const wrapped = wrapCommandWithSandboxMacOS({
      command: ['exec', ...['/usr/bin/env', ...env, ...job.command].map(shellWord)].join(' '),
      binShell: '/bin/sh',
      needsNetworkRestriction: true,
      allowLocalPorts: ports,
      allowUnixSockets: job.tools?.socket ? [job.tools.socket] : [],
      readConfig: {
        denyOnly: ['/', ...plan.hidden],
        allowWithinDeny: [...system, plan.folder, ...plan.readable, ...job.readable, ...writable],
      },
      writeConfig: { allowOnly: [...WRITABLE_DEVICES, ...writable], denyWithinAllow: [] },
    });
    return ['/bin/sh', '-c', `exec ${wrapped}`];
  };

/** The sandbox of macOS. */
export async function seatbelt(): Promise<Confinement> {
  await promisify(execFile)('/usr/bin/sandbox-exec', ['-p', '(version 1)(allow default)', '/usr/bin/true']).catch(
    () => {
      throw noSandbox('macOS refuses to start one', 'Start Trapseal from outside any other sandbox.');
    },
  );
  return {
    ownNetwork: false,
    launcher: async (plan) => bareLauncher(plan, seatbeltConfine(plan, (await plan.network?.share()) ?? [])),
  };
}
