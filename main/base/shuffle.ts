import { randomInt } from 'node:crypto';

/** Shuffles in place, from the system's secure source: an order must tell a design nothing. */
export function shuffle<T>(values: T[]): T[] {
  for (let at = values.length - 1; at > 0; at--) {
    const other = randomInt(at + 1);
    const value = values[at] as T;
    values[at] = values[other] as T;
    values[other] = value;
  }
  return values;
}
