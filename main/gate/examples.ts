import { join } from 'node:path';
import { bundledPath } from '../base/install.ts';
import type { HookGate } from './hooks/connector.ts';

export const EXAMPLE_GATES = ['strict', 'naive', 'block-everything'] as const;
export type ExampleGate = (typeof EXAMPLE_GATES)[number];

export const exampleGate = (name: ExampleGate): HookGate => ({
  hooks: join(bundledPath('fixtures', 'gates', name), 'settings.json'),
  approve: 'node gate.mjs approve',
  withdraw: 'node gate.mjs withdraw',
  ownNode: true,
});
