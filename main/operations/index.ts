// Every export of these files is an operation, and the window calls it by that name.

export * from './check.ts';
export * from './draft-items.ts';
export * from './draft-settings.ts';
export * from './drafts.ts';
export * from './harvest.ts';
export * from './identity.ts';
export * from './import.ts';
export * from './probe.ts';
