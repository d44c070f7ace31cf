import { join } from 'shlex';
import type { TaskCommand } from '../../main/traps/task.ts';

export const commandLine = (command: TaskCommand = ''): string =>
  typeof command === 'string' ? command : join(command);
