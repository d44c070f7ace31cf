import type { Command } from 'commander';
import { addIdentityCommands } from './identity.ts';

/** In the order in which the help lists them. */
export const commandGroups: ((program: Command) => void)[] = [addIdentityCommands];
