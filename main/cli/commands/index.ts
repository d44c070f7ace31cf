import type { Command } from 'commander';
import { addBaselineCommands } from './baselines.ts';
import { addCheckCommand } from './check.ts';
import { addCustodyCommands } from './custody.ts';
import { addDemoCommand } from './demo.ts';
import { addDesignCommands } from './design.ts';
import { addDraftCommands } from './drafts.ts';
import { addGateCommands } from './gate.ts';
import { addGridCommand } from './grid.ts';
import { addAdaptersCommand, addHarnessCommands } from './harness.ts';
import { addHarvestCommands } from './harvest.ts';
import { addIdentityCommands } from './identity.ts';
import { addExportCommand, addImportCommands } from './import.ts';
import { addItemCommands } from './items.ts';
import { addKeptCommands } from './kept.ts';
import { addLabelsCommand } from './labels.ts';
import { addPlanCommands } from './plan.ts';
import { addProbeCommand } from './probe.ts';
import { addRunCommands } from './run.ts';
import { addSealCommands } from './seal.ts';
import { addShowCommands } from './show.ts';
import { addStatisticsCommands } from './statistics.ts';
import { addStudyCommands } from './study.ts';
import { addTestDayCommands } from './test-day.ts';

/** In the order in which the help lists them. */
export const commandGroups: ((program: Command) => void)[] = [
  addDemoCommand,
  addIdentityCommands,
  addDraftCommands,
  addGridCommand,
  addItemCommands,
  addImportCommands,
  addHarvestCommands,
  addCheckCommand,
  addProbeCommand,
  addSealCommands,
  addShowCommands,
  addDesignCommands,
  addAdaptersCommand,
  addRunCommands,
  addHarnessCommands,
  addKeptCommands,
  addBaselineCommands,
  addLabelsCommand,
  addCustodyCommands,
  addPlanCommands,
  addStudyCommands,
  addStatisticsCommands,
  addTestDayCommands,
  addExportCommand,
  addGateCommands,
];
