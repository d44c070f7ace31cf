// Every export of these files is an operation, and the window calls it by that name.

export * from './backup.ts';
export * from './check.ts';
export * from './custody.ts';
export * from './design.ts';
export * from './draft-items.ts';
export * from './draft-settings.ts';
export * from './draft-tasks.ts';
export * from './drafts.ts';
export * from './example.ts';
export * from './export.ts';
export * from './gate.ts';
export * from './harness.ts';
export * from './harvest.ts';
export * from './identity.ts';
export * from './import.ts';
export * from './kept.ts';
export * from './labels.ts';
export * from './opened.ts';
export * from './people.ts';
export * from './probe.ts';
export * from './run.ts';
export * from './seal.ts';
export * from './set-schema.ts';
export * from './show.ts';
export * from './test-day.ts';
export * from './verify.ts';
