import { split } from 'shlex';
import { expect } from 'vitest';
import { buildProgram } from '../../main/cli/program.ts';

/** Parses what follows `trapseal` on a line of shell, and stops where the command would run. */
export function expectUnderstood(line) {
  const program = buildProgram().hook('preAction', () => {
    throw new Error('Understood.');
  });
  expect(() => program.parse(split(line.replace(/ [<>] .*/, '')), { from: 'user' }), line).toThrow('Understood.');
}
