import { execFileSync } from 'node:child_process';
import { closeSync, constants, openSync, unlinkSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { SYSTEM_PATH } from './paths.ts';

const { O_RDONLY, O_WRONLY, O_RDWR, O_NONBLOCK } = constants;
const MOST_PIPES_AT_ONCE = 1024;

type Direction = 'to-child' | 'from-child';
type Ends = Record<'theirs' | 'ours', number>;

/** One of a child's standard streams. Without `ours`, the end that `spawn` makes is used. */
export interface Channel {
  theirs: number | 'pipe';
  ours?: Socket;
}

/** Where a sandbox's pipes and files are made. Each is used once, since even its dates could carry a note. */
export class ChannelFolder {
  readonly #path: string;
  #named = 0;
  #spare: string[] = [];
  /** Doubles each time, since starting `mkfifo` costs more than many pipes do. */
  #atOnce = 32;

  /** `path` is private and in memory. */
  constructor(path: string) {
    this.#path = path;
  }

  takePipe(): string {
    if (this.#spare.length === 0) {
      this.#atOnce = Math.min(MOST_PIPES_AT_ONCE, this.#atOnce * 2);
      const pipes = Array.from({ length: this.#atOnce }, () => this.newName());
      execFileSync('mkfifo', pipes, { env: { PATH: [...SYSTEM_PATH, process.env.PATH].join(':') } });
      this.#spare = pipes;
    }
    return this.#spare.pop() as string;
  }

  newName(): string {
    return join(this.#path, `channel-${this.#named++}`);
  }
}

/**
 * The descriptors of one process tree, all nameless. Node gives a child sockets, and Linux cannot open those as
 * /dev/stdin or /dev/stderr, which everyday scripts do. So on Linux a child gets real pipes.
 */
export class Channels {
  readonly #folder: ChannelFolder;
  readonly #held = new Set<number>();

  constructor(folder: ChannelFolder) {
    this.#folder = folder;
  }

  /** The socket is the caller's to destroy. */
  pipe(direction: Direction): Channel {
    if (process.platform !== 'linux') return { theirs: 'pipe' };
    const writable = direction === 'to-child';
    const { theirs, ours: fd } = this.barePipe(direction);
    this.#held.delete(fd);
    return { theirs, ours: new Socket({ fd, readable: !writable, writable }) };
  }

  barePipe(direction: Direction): Ends {
    const path = this.#folder.takePipe();
    const writable = direction === 'to-child';
    const bothEnds = this.#open(path, O_RDWR);
    const theirs = this.#open(path, writable ? O_RDONLY : O_WRONLY);
    const ours = this.#open(path, (writable ? O_WRONLY : O_RDONLY) | O_NONBLOCK);
    this.#close(bothEnds);
    unlinkSync(path);
    return { theirs, ours };
  }

  /** A file in memory, open for the child to read or to write. */
  file(direction: Direction): Ends {
    const path = this.#folder.newName();
    const writer = this.#open(path, 'wx', direction === 'to-child' ? 0o400 : 0o600);
    const reader = this.#open(path, 'r');
    unlinkSync(path);
    return direction === 'to-child' ? { theirs: reader, ours: writer } : { theirs: writer, ours: reader };
  }

  /** A named pipe cannot be opened again once its writer has left, so a whole input is a file. */
  holding(content: string | Buffer): Channel {
    if (process.platform !== 'linux') return { theirs: 'pipe' };
    const { theirs, ours } = this.file('to-child');
    writeFileSync(ours, content);
    this.#close(ours);
    return { theirs };
  }

  /** Once the tree's first process has ended, or has failed to start. */
  close(): void {
    for (const fd of this.#held) this.#close(fd);
  }

  #open(path: string, flags: string | number, mode?: number): number {
    const fd = openSync(path, flags, mode);
    this.#held.add(fd);
    return fd;
  }

  #close(fd: number): void {
    this.#held.delete(fd);
    closeSync(fd);
  }
}
