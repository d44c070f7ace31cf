import { realpathSync, statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { isDeepStrictEqual } from 'node:util';
import { type Invocation, type Leader, WATCHER } from './leader.ts';
import { STRAY_EXIT, spawnBubblewrap } from './spawn-bubblewrap.ts';

/** How each of a program's descriptors is opened. */
const REDIRECTIONS = ['0<', '1>', '2>', '3<', '4<', '5>>'];
const NUMBERS = REDIRECTIONS.map((_, at) => `trapseal_fd${at}`);

/** A shell that starts one sandbox again and again, each time on the descriptors of ours that a line names. */
class Starter {
  readonly invocation: Invocation;
  readonly shell: ReturnType<typeof spawnBubblewrap>;
  #report: (code: Promise<number | null> | number) => void = () => {};
  alive = true;

  constructor(invocation: Invocation) {
    const ours = realpathSync('/proc/self/fd');
    const redirections = REDIRECTIONS.map((how, at) => `${how}${ours}/$${NUMBERS[at]}`).join(' ');
    const loop = `while read -r ${NUMBERS.join(' ')}; do "$@" ${redirections}; echo $?; done`;
    this.invocation = invocation;
    this.shell = spawnBubblewrap(invocation, ['pipe', 'pipe', 'ignore', 'pipe'], [WATCHER, loop]);
    const { stdin, stdout } = this.shell.child;
    stdin?.on('error', () => {});
    // A shell that could not be started has no streams, and `exited` tells why.
    if (stdout) createInterface(stdout).on('line', (code) => this.#finish(Number(code)));
    const retire = () => {
      this.alive = false;
      this.#report(this.shell.exited);
    };
    this.shell.exited.then(retire, retire);
  }

  start(descriptors: number[]): Promise<number | null> {
    this.shell.child.stdin?.write(`${descriptors.join(' ')}\n`);
    return new Promise((resolve) => {
      this.#report = resolve;
    });
  }

  end(): void {
    this.alive = false;
    this.shell.kill();
  }

  #finish(code: number): void {
    // A stray that this shell inherited would stop every later sandbox too.
    if (code === STRAY_EXIT) this.end();
    this.#report(code);
  }
}

/**
 * Forking Node costs a third as much as a whole sandbox, and stalls everything else meanwhile. So small shells are kept
 * to do it. What they start must leave their session, or it could pass a note on through their priority.
 */
export class Starters {
  /** A process that was given capabilities cannot have its descriptors opened, even by its children. */
  readonly usable = statSync('/proc/self/fd').uid === process.getuid?.();
  readonly #idle: Starter[] = [];

  /** `descriptors` are files and pipes, not sockets, and must stay open until the program has ended. */
  start(invocation: Invocation, descriptors: number[]): Leader {
    const starter = this.#take(invocation);
    let released = false;
    return {
      exited: starter.start(descriptors),
      kill: () => void (released || starter.end()),
      release: () => {
        released = true;
        this.#idle.push(starter);
      },
    };
  }

  close(): void {
    for (const starter of this.#idle.splice(0)) starter.end();
  }

  #take(invocation: Invocation): Starter {
    const idle = this.#idle.pop();
    if (idle?.alive && isDeepStrictEqual(idle.invocation, invocation)) return idle;
    idle?.end();
    return new Starter(invocation);
  }
}
