import type { Command } from 'commander';
import { addCheckCommand } from './check.ts';
import { addHarvestCommands } from './harvest.ts';
import { addIdentityCommands } from './identity.ts';
import { addImportCommands } from './import.ts';
import { addProbeCommand } from './probe.ts';

/** In the order in which the help lists them. */
export const commandGroups: ((program: Command) => void)[] = [
  addIdentityCommands,
  addImportCommands,
  addHarvestCommands,
  addCheckCommand,
  addProbeCommand,
];
