import { openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type Invocation, type Stdio, spawnLeader, underShell } from './leader.ts';
import { unlessGone } from './usage.ts';

const CLOSES_ON_EXEC = 0o2000000;
/** Bubblewrap is always given its own below this. */
const FIRST_SPARE = 6;

export const STRAY_EXIT = 125;
/** A line of shell for inside. Another thread may open a stray just after they have been listed, and then nothing runs. */
export const REFUSE_STRAYS = `for trapseal_fd in /proc/1/fd/[7-9] /proc/1/fd/??*; do [ -L $trapseal_fd ] && exit ${STRAY_EXIT}; done`;

export function setForProcess(pid: string, setting: string, value: string): void {
  try {
    writeFileSync(`/proc/${pid}/${setting}`, value);
  } catch {
    // It has ended already, or the kernel lacks the setting.
  }
}

/** Descriptors that a child would inherit unasked: those that the keeper's shell left open, and some of Electron's. */
const strayDescriptors = (): number[] =>
  readdirSync('/proc/self/fd')
    .map(Number)
    .filter((fd) => {
      const [, flags] =
        /^flags:\s*(\d+)/m.exec(unlessGone(() => readFileSync(`/proc/self/fdinfo/${fd}`, 'latin1'), '')) ?? [];
      return flags !== undefined && !(Number.parseInt(flags, 8) & CLOSES_ON_EXEC);
    });

let emptyFile: number | undefined;

/** Starts bubblewrap or, given a `script`, a shell to which it is "$@". */
export function spawnBubblewrap({ argv: [path = '', ...args], ...rest }: Invocation, given: Stdio, script?: string[]) {
  // Neither Node nor sh can close a stray. So an empty file takes its place, which bubblewrap reads and closes.
  const strays = strayDescriptors().filter((fd) => fd >= Math.max(FIRST_SPARE, given.length));
  const stdio = [...given];
  emptyFile ??= openSync('/dev/null', 'r');
  for (const fd of strays) stdio[fd] = emptyFile;
  const command = [path, ...strays.flatMap((fd) => ['--args', `${fd}`]), ...args];
  const leader = spawnLeader(
    { ...rest, argv: script ? underShell(script, command) : command },
    Array.from(stdio, (each) => each ?? 'ignore'),
  );
  // If memory runs out, the kernel ends the design and not the keeper's programs. Children inherit this.
  setForProcess(`${leader.child.pid}`, 'oom_score_adj', '1000');
  return leader;
}
