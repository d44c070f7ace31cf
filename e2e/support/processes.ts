import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';

/** A `sleep` that ends by itself within minutes, and that no other process has in its command line. */
export const uniqueSleep = () => `sleep 200.${randomInt(1e9)}`;

/** The ids of the processes whose whole command line this is. */
export const processesOf = (command) =>
  execFileSync('ps', ['-A', '-o', 'pid=,args='], { encoding: 'utf8', maxBuffer: 1e8 })
    .split('\n')
    .filter((line) => line.replace(/^\s*\d+ /, '') === command)
    .map((line) => Number.parseInt(line, 10));
