import { execFileSync } from 'node:child_process';
import { closeSync, constants, openSync, unlinkSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { SYSTEM_PATH } from './paths.ts';

const { O_RDONLY, O_WRONLY, O_RDWR, O_NONBLOCK } = constants;
const MOST_PIPES_AT_ONCE = 1024;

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

  pipe(direction: 'to-child' | 'from-child'): Channel {
    if (process.platform !== 'linux') return { theirs: 'pipe' };
    const path = this.#takePipe();
    const writable = direction === 'to-child';
    const bothEnds = openSync(path, O_RDWR);
    const theirs = openSync(path, writable ? O_RDONLY : O_WRONLY);
    const fd = openSync(path, (writable ? O_WRONLY : O_RDONLY) | O_NONBLOCK);
    closeSync(bothEnds);
    unlinkSync(path);
    return { theirs, ours: new Socket({ fd, readable: !writable, writable }) };
  }

  /** A named pipe cannot be opened again once its writer has left, so a whole input is a nameless file in memory. */
  holding(content: string | Buffer): Channel {
    if (process.platform !== 'linux') return { theirs: 'pipe' };
    const path = join(this.#folder, 'input');
    const writer = openSync(path, 'wx', 0o400);
    try {
      const theirs = openSync(path, 'r');
      unlinkSync(path);
      const bytes = Buffer.from(content);
      for (let done = 0; done < bytes.length; ) done += writeSync(writer, bytes, done);
      return { theirs };
    } finally {
      closeSync(writer);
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
