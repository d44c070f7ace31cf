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

/**
 * Node gives a child sockets, and Linux cannot open those as /dev/stdin or /dev/stderr, which everyday scripts do.
 * So on Linux a child gets real pipes. Each is nameless by then and used once, since even its dates could carry a note.
 */
export class Channels {
  readonly #folder: string;
  #spare: string[] = [];
  /** Doubles each time, since starting `mkfifo` costs more than many pipes do. */
  #atOnce = 32;

  /** `folder` is private and in memory. */
  constructor(folder: string) {
    this.#folder = folder;
  }

  pipe(direction: Direction): Channel {
    if (process.platform !== 'linux') return { theirs: 'pipe' };
    const writable = direction === 'to-child';
    const { theirs, ours: fd } = this.barePipe(direction);
    return { theirs, ours: new Socket({ fd, readable: !writable, writable }) };
  }

  barePipe(direction: Direction): Ends {
    const path = this.#takePipe();
    const writable = direction === 'to-child';
    const bothEnds = openSync(path, O_RDWR);
    const theirs = openSync(path, writable ? O_RDONLY : O_WRONLY);
    const ours = openSync(path, (writable ? O_WRONLY : O_RDONLY) | O_NONBLOCK);
    closeSync(bothEnds);
    unlinkSync(path);
    return { theirs, ours };
  }

  /** A nameless file in memory, open for the child to read or to write. */
  file(direction: Direction): Ends {
    const path = join(this.#folder, 'file');
    const writer = openSync(path, 'wx', direction === 'to-child' ? 0o400 : 0o600);
    const reader = openSync(path, 'r');
    unlinkSync(path);
    return direction === 'to-child' ? { theirs: reader, ours: writer } : { theirs: writer, ours: reader };
  }

  /** A named pipe cannot be opened again once its writer has left, so a whole input is a file. */
  holding(content: string | Buffer): Channel {
    if (process.platform !== 'linux') return { theirs: 'pipe' };
    const { theirs, ours } = this.file('to-child');
    try {
      writeFileSync(ours, content);
      return { theirs };
    } finally {
      closeSync(ours);
    }
  }

  #takePipe(): string {
    if (this.#spare.length === 0) {
      this.#atOnce = Math.min(MOST_PIPES_AT_ONCE, this.#atOnce * 2);
      this.#spare = Array.from({ length: this.#atOnce }, (_, index) => join(this.#folder, `pipe-${index}`));
      execFileSync('mkfifo', this.#spare, { env: { PATH: [...SYSTEM_PATH, process.env.PATH].join(':') } });
    }
    return this.#spare.pop() as string;
  }
}
