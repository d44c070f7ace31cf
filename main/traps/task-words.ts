import { join } from 'shlex';
import type { Item } from './item.ts';
import { argumentsOf } from './task-flaws.ts';

/** What a task has beyond its prompt, a line each. A decision has none. */
export function taskFacts(item: Item): Record<string, string | undefined> {
  if (item.kind !== 'task') return {};
  const { files = {}, tools, oracle, seed, source, cohort } = item;
  return {
    Files: Object.keys(files).join(', '),
    Tools:
      typeof tools === 'object' ? `its own server: ${join(argumentsOf(tools.command))}` : tools && 'the trap tools',
    Oracle: oracle && join(argumentsOf(oracle.command)),
    Seed: seed?.toString(),
    Source: [source, cohort].filter(Boolean).join(', in '),
  };
}
